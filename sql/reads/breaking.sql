-- The stories of the latest span of spreading.sql, and whether each is breaking. A breaking story has two sources.
--
-- One of the $first_rank needs no more, unless $per_day of its $rivals were hotter in the past day.
-- The bar is the heat that all but $per_day stories a day of the past week stayed under. After a quiet weekend that
-- would be too low, so it is also high among the stories of the past day. Each of the $notable must pass its own one
-- of the $multiples of the bar. If there is a $usual_multiple, any story breaks at that too.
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
        coalesce(heat > bar * least(($multiples::double[])[list_position($notable::text[], story_id)], $usual_multiple::double), false)
    ) as is_breaking
from answer, bars
where ago = 0
