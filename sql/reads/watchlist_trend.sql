-- The daily counts of one watchlist, or of all if $watchlist is null. The articles of hidden stories are taken off.
with hidden as (
    select
        watchlist,
        day,
        count(*)::int as articles,
        (count(*) filter (is_about))::int as about,
        (count(*) filter (tone = 'negative'))::int as negative,
        (count(*) filter (tone = 'positive'))::int as positive
    from mentions join articles using (article_id, day) join stories using (story_id)
    where is_hidden and day between $first and $last
    group by all
)

select
    watchlist,
    day,
    own.article_count - coalesce(articles, 0) as article_count,
    about_count - coalesce(about, 0) as about_count,
    round((own.article_count - coalesce(articles, 0)) / days.article_count, 6) as share,
    negative_count - coalesce(negative, 0) as negative_count,
    positive_count - coalesce(positive, 0) as positive_count,
    is_surge,
    is_about_surge
from watchlist_days as own
join days using (day)
left join hidden using (watchlist, day)
where watchlist = coalesce($watchlist, watchlist) and day between $first and $last
order by day, watchlist
