-- The stories of the latest span of spreading.sql, and whether each is breaking. A breaking story has two sources.
--
-- The bar is the heat that all but $per_day stories a day of the past week stayed under. After a quiet weekend that
-- would be too low, so it is also high among the stories of the past day. The news of each of the $notable must pass
-- its own one of the $multiples of the bar, which for this is at least $least_bar, since a new home has none.
-- If there is a $usual_multiple, any story breaks at that too.
with peaks as (
    select story_id, max(heat) as of_week, max(heat) filter (ago <= 24) as of_day
    from answer
    where ago > 0 and source_count > 1
    group by story_id
),

wanted as (
    select greatest(1, round($per_day * max(ago) / 24))::int as in_week, least(in_week, round(1.4 * $per_day))::int as in_day
    from answer
),

bar as (
    select greatest(0, list_reverse_sort(list(of_week))[any_value(in_week)], list_reverse_sort(list(of_day))[any_value(in_day)]) as bar
    from peaks, wanted
)

select
    answer.* exclude (ago, heat_of_news),
    source_count > 1 and coalesce(
        heat_of_news > greatest(bar, $least_bar) * ($multiples::double[])[list_position($notable::text[], story_id)]
            or heat > bar * $usual_multiple::double,
        false
    ) as is_breaking
from answer, bar
where ago = 0
