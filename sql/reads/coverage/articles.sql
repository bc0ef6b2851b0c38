-- The articles of a period that are about a watchlist's subject. Those of hidden stories are left out, as in its trend.
-- An ordinary move of the share price is no matter of reputation, so it is neutral here, and has no grade.
select
    article_id, day, published_at, story_id, duplicate_group_id, is_reprint, site, source, outlet_class, title, url,
    in_title, headline, summary, evidence, is_ordinary_move,
    if(is_ordinary_move, 'neutral', tone) as tone,
    if(is_ordinary_move, null, concern) as concern,
    if(is_ordinary_move, null, severity) as severity
from mentions
join articles using (article_id, day)
where watchlist = $watchlist and is_about and day between $first and $last
    and story_id not in (select story_id from stories where is_hidden)
order by day, published_at, article_id
