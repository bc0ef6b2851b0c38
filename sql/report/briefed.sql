-- For one story of a briefing, the article to link to: one of the period, and of the watchlist if there is one.
select url, in_title, snippet
from articles
left join (from mentions where watchlist = $watchlist) using (article_id, day)
where story_id = $story_id and day between $first and $last and ($watchlist is null or watchlist is not null)
order by url is null, title = $headline desc, in_title desc, is_reprint, published_at desc, article_id
limit 1
