-- Each watchlist over time. Unlike `contains`, a list also finds traditional characters and either case.
select watchlist, day, article_count, share, is_surge
from watchlist_days
order by watchlist, day
