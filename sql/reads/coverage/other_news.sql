-- The words of the article that best tells a story's other news, if $headline is the title of one of its ordinary moves.
-- A headline that an editor or the writer wrote is no article's title, so it stays.
with own as (from answer where story_id = $story_id)

select article_id as headline_id, coalesce(headline, title) as headline, summary, false as has_model_words
from own
where not is_ordinary_move and exists (from own where is_ordinary_move and $headline in (title, headline))
order by
    in_title desc, severity desc nulls last, tone = 'neutral', count(*) over (partition by duplicate_group_id) desc,
    published_at, article_id
limit 1
