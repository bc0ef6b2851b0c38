-- The stories that the page holds, in the order in which their articles get room: the latest and hottest first.
with shown as (
    select story_id, period, rank, rank > $top as is_low from topics
    union all
    select story_id, day, $top, title_count = 0 from watched
)

select story_id, row_number() over (order by bool_and(is_low), max(period) desc, min(rank), story_id) as place
from shown
group by story_id
