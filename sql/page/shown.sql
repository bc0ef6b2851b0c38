-- The lines that the page holds: those of its rankings and its watchlists. `rank` is the one in the overall ranking.
select unit, period, story_id, min(position) filter (category is null) as rank
from (
    select unit, period, story_id, position, category from listings
    union all
    select 'day', day, story_id, null, null from watched
)
group by all
