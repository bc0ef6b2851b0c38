-- The stories of `topics`, each with its heat on every day that it was ranked, however low.
with curves as (
    select story_id, list([day - $since, heat] order by day) as curve
    from (
        select story_id, day, round(sum(heat), 1) as heat
        from hot_daily semi join topics using (story_id)
        where day >= $since
        group by all
    )
    group by story_id
),

aliases as (
    select story_id, list(alias_id order by alias_id) as aliases from story_aliases group by story_id
)

select
    stories.* exclude (is_hidden),
    coalesce(curve, []) as curve,
    coalesce(aliases, []) as aliases
from stories
semi join topics using (story_id)
left join curves using (story_id)
left join aliases using (story_id)
order by story_id
