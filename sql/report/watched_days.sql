-- Each watchlist's matches by day. Those of hidden stories are left out, as they are from the rows that the page lists.
with hidden as (
    select watchlist, day, count(*) as hidden_count
    from mentions join articles using (article_id, day) join stories using (story_id)
    where is_hidden
    group by all
)

select watchlist, day, article_count - coalesce(hidden_count, 0) as article_count, is_surge
from watchlist_days left join hidden using (watchlist, day)
where watchlist = coalesce($watchlist, watchlist) and day between $first and $last
order by day, watchlist
