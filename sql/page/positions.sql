-- The rankings that the lines of `answer` make: one for each period, or for each period and category.
with labelled as (
    select period, story_id, rank, heat, article_count, original_count, is_routine, is_minor, repeats,
        headline_id, worded_by, is_pinned, judged_by,
        if($by_category, category, $scope) as label
    from answer
    where not $by_category or category not in ('world', 'domestic')
)

select
    *,
    concat(period, label) as view,
    row_number() over (
        partition by period, label order by heat desc, article_count desc, original_count desc, story_id
    ) as position,
    count(*) over (partition by period, label) as size
from labelled
