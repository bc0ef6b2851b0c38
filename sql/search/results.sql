-- The published articles among `matches`, each with its story. A build that is under way may have added others.
select
    article_id,
    external_id,
    day,
    published_at,
    time_is_known,
    source,
    title,
    url,
    is_reprint,
    in_title,
    snippet,
    story_id,
    headline
from matches
join articles using (article_id)
join stories using (story_id)
where len($sources::text[]) = 0 or list_has_any($sources::text[], [source, site])
-- Titles count first, or a series of market reports that name a firm in passing would lead its news.
order by
    count(*) filter (in_title) over (partition by story_id) desc,
    count(*) over (partition by story_id) desc,
    story_id,
    day,
    not time_is_known,
    published_at,
    article_id
