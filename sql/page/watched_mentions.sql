-- The articles that a watchlist matches, those in passing too, latest first. As in its stories, hidden ones are left out.
select
    article_id, story_id, day, source, title, url, is_about, tone, concern, severity, is_ordinary_move, is_corrected,
    coalesce(evidence, snippet) as words
from mentions
join articles using (article_id, day)
anti join (select story_id from stories where is_hidden) using (story_id)
where watchlist = $watchlist and day between $first and $last
order by day desc, published_at desc, article_id
