-- Each story's counts on each of its days, with its place in that day's ranking.
with counted as (
    select
        story_id,
        day,
        count(*) as article_count,
        count(*) filter (not is_reprint) as original_count,
        count(distinct site) as source_count,
        first(title order by is_reprint, not time_is_known, published_at, article_id) as first_title
    from articles
    group by all
),

ranked as (
    select story_id, day, min(rank) as rank, sum(heat) as heat, first(headline order by rank) as headline
    from hot_daily
    group by all
)

select counted.*, rank, heat, coalesce(headline, first_title) as headline
from counted left join ranked using (story_id, day)
order by day, story_id
