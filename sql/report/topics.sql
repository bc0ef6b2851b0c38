-- The ranks that the page holds: the top of each day and week, and of each category in the latest of them.
with ranks as (
    select 'day' as kind, day as period, * exclude (day) from hot_daily where day between $first and $last
    union all
    select 'week', week_start, * exclude (week_start) from hot_weekly where week_start between $first - 6 and $last
)

select
    kind,
    period,
    rank,
    story_id,
    headline,
    keywords,
    category,
    heat,
    article_count,
    original_count,
    source_count,
    trend,
    is_routine,
    is_partial,
    count(*) over (partition by kind, period, category) as in_category
from ranks
qualify
    rank <= $top
    or category is not null
    and row_number() over (partition by kind, period, category order by rank) <= if(period > $last - $category_days, $top, 1)
order by kind, period, rank
