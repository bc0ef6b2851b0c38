-- The articles of a period that are about a watchlist's subject. Those of hidden stories are left out, as in its trend.
select article_id, day, published_at, story_id, duplicate_group_id, is_reprint, site, source, title, url, tone, evidence
from mentions
join articles using (article_id, day)
where watchlist = $watchlist and is_about and day between $first and $last
    and story_id not in (select story_id from stories where is_hidden)
order by day, published_at, article_id
