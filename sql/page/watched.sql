-- The latest of the stories that are about each watchlist's subject, a row for each day.
-- `answer` has the days' lines as watched_lines.sql words them. A headline or a summary that is the story's own is null
-- here, since the page holds it already. As in a ranking, articles that are mostly junk make no row.
with by_day as (
    select
        watchlist,
        day,
        story_id,
        count(*) as article_count,
        count(*) filter (in_title) as title_count,
        count(*) filter (tone = 'negative') as negative_count,
        first(evidence order by is_reprint, published_at, article_id) filter (tone = 'negative') as evidence
    from mentions
    join articles using (article_id, day)
    where $is_wanted and is_about and day between $first and $last and watchlist = coalesce($watchlist, watchlist)
    group by all
    having 2 * count(*) filter (genre = 'junk') <= count(*)
),

wording as (
    select
        watchlist,
        day,
        story_id,
        nullif(worded.headline, own.headline) as headline,
        nullif(coalesce(worded.summary, ''), own.summary) as summary
    from (select period as day, * from answer) as worded
    join story_days as own using (day, story_id)
)

from by_day
join wording using (watchlist, day, story_id)
qualify row_number() over (partition by watchlist order by day desc, title_count desc, article_count desc, story_id) <= $most
order by watchlist, day desc, title_count desc, article_count desc, story_id
