-- The top of the rankings that the lines of `answer` make: one for each period, or for each period and category.
-- Before $recent, a category keeps only its leader and its stories of the overall top.
with labelled as (
    select *, if($by_category, category, $scope) as label from answer
)

select
    $unit as unit,
    period,
    label as category,
    story_id,
    row_number() over (
        partition by period, label order by heat desc, article_count desc, original_count desc, story_id
    ) as position,
    count(*) over (partition by period, label) as size
from labelled
where not $by_category or category not in ('world', 'domestic')
qualify position <= if(label is null or period >= $recent, $top, 1) or rank <= $top
