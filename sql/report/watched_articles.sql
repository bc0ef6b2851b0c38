-- A watchlist's articles in a period, as sql/heat.sql reads them.
-- A story that has the subject in none of its titles only names it in passing, and is cooled like a routine one.
select
    story_id,
    site as source,
    is_reprint,
    if(genre = 'news' and not bool_or(in_title) over (partition by story_id), 'series', genre) as kind
from mentions
join articles using (article_id, day)
where watchlist = $watchlist and day between $first and $last
