-- The stories that have been about a watchlist's subject since a day, each with all such articles. $tone may be null.
select story_id, list(article_id order by article_id) as article_ids, list(day order by article_id) as days
from mentions join articles using (article_id, day)
where watchlist = $watchlist and is_about and tone = coalesce($tone, tone) and day <= $today
group by story_id
having max(day) >= $since
