-- The main names of each story on each day of some weeks.
with sizes as (
    select story_id, day, count(*) as story_size from articles group by all
),

counted as (
    select story_id, day, name, kind, count(*) as article_count
    from (select story_id, day, unnest(names, recursive := true) from articles)
    where is_main
    group by all
)

select
    story_id,
    day,
    name,
    kind,
    row_number() over (partition by story_id, day order by article_count desc, name, kind) as position,
    article_count
from counted
join sizes using (story_id, day)
where 3 * article_count >= story_size
qualify position <= 5
order by day, story_id, position
