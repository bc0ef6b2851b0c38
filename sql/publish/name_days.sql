-- Each name's counts on each day of some weeks.
select
    name,
    kind,
    day,
    count(*) as article_count,
    count(*) filter (is_main) as main_count,
    count(distinct story_id) filter (is_main) as story_count
from (select story_id, day, unnest(names, recursive := true) from articles)
group by all
order by day, name, kind
