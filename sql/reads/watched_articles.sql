-- The articles of a period that are about a watchlist's subject, as sql/heat.sql reads them.
select $first::date as day, story_id, site as source, is_reprint, genre as kind
from mentions
join articles using (article_id, day)
where {counts} and day between $first and $last
