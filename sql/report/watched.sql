-- The latest of each watchlist's stories, a row for each day, with the article that shows the match best.
-- `answer` has the days' lines that may be ranked. As in a ranking, matches that are mostly junk make no row.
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
    semi join (select period as day, story_id from answer) using (day, story_id)
    where $is_wanted and day between $first and $last and watchlist = coalesce($watchlist, watchlist)
    group by all
    having 2 * count(*) filter (genre = 'junk') <= count(*)
)

from by_day
qualify row_number() over (partition by watchlist order by day desc, title_count desc, article_count desc, story_id) <= $most
order by watchlist, day desc, title_count desc, article_count desc, story_id
