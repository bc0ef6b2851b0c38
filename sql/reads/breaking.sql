-- The stories of the latest span of spreading.sql, and whether each is breaking. A breaking story has two sources.
--
-- One of the $first_rank needs no more, unless $per_day of its $rivals were hotter in the past day.
-- One of the $notable must be hotter than all but $per_day stories a day of the past week ever were. After a quiet
-- weekend that bar would be too low, so it must also stand out among the stories of the past day.
-- If $notable is null, every story is notable.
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

bars as (
    select
        greatest(0, list_reverse_sort(list(of_week))[any_value(in_week)], list_reverse_sort(list(of_day))[any_value(in_day)]) as bar,
        greatest(0, list_reverse_sort(list(of_day) filter (list_contains($rivals::text[], story_id)))[$per_day::int]) as first_rank_bar
    from peaks, wanted
)

select
    answer.* exclude (ago),
    source_count > 1 and if(
        list_contains($first_rank::text[], story_id),
        heat > least(bar, first_rank_bar),
        heat > bar and coalesce(list_contains($notable::text[], story_id), true)
    ) as is_breaking
from answer, bars
where ago = 0
