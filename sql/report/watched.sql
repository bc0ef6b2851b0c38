-- The latest of each watchlist's stories, a row for each day, with the article that shows the match best.
with by_day as (
    select
        watchlist,
        day,
        story_id,
        count(*) as article_count,
        count(*) filter (in_title) as title_count,
        first(snippet order by in_title desc, is_reprint, published_at, article_id) as snippet
    from mentions
    join articles using (article_id, day)
    join stories using (story_id)
    where day between $first and $last and not is_hidden and watchlist = coalesce($watchlist, watchlist)
    group by all
)

from by_day
qualify row_number() over (partition by watchlist order by day desc, title_count desc, article_count desc, story_id) <= $most
order by watchlist, day desc, title_count desc, article_count desc, story_id
