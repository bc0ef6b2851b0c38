-- The stories that the page holds, in the order in which their articles get room: the latest and hottest first.
with seen as (
    select story_id, period, position, category is not null as is_low from listings
    union all
    select story_id, day, $top, title_count = 0 from watched
)

select story_id, row_number() over (order by bool_and(is_low), max(period) desc, min(position), story_id) as place
from seen
group by story_id
