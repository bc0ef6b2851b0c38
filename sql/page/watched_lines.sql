-- The rows of `watched`, with their own lines. A headline or a summary that is the story's is null here, since the page
-- holds it already. `unedited` has the words without the corrections of that day, if it has any.
select
    watched.*,
    nullif(own.headline, published.headline) as headline,
    nullif(coalesce(own.summary, ''), published.summary) as summary,
    own.has_model_words,
    (watchlist, day, story_id) in (select (view, headline_day, story_id) from weightiest_days) as is_weightiest,
    unedited,
    published.is_pinned,
    published.judged_by = 'editor' and (published.is_minor or published.repeats is not null) as is_left_out
from watched
join (select view as watchlist, headline_day as day, * from own_days) as own using (watchlist, day, story_id)
join story_days as published using (day, story_id)
left join (
    select
        view as watchlist, headline_day as day, story_id,
        {headline: headline, summary: coalesce(summary, ''), has_model_words: has_model_words} as unedited
    from unedited_days
) using (watchlist, day, story_id)
order by watchlist, day desc, title_count desc, watched.article_count desc, story_id
