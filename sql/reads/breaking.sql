-- The stories of the latest span of spreading.sql, and whether each is breaking.
--
-- A breaking story has two sources, and is hotter than all but $per_day stories a day of the past week ever were.
-- After a quiet weekend that bar would be too low, so it must also stand out among the stories of the past day.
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

select answer.* exclude (ago), source_count > 1 and heat > bar as is_breaking
from answer, bar
where ago = 0
