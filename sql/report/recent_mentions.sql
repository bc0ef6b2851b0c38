-- The stories that a watchlist has matched since a day, each with all its matching articles.
select story_id, list(article_id order by article_id) as article_ids, list(day order by article_id) as days
from mentions join articles using (article_id, day)
where watchlist = $watchlist and day <= $today
group by story_id
having max(day) >= $since
