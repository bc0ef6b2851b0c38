-- The stories of `held`, each with its first article, and its heat on every day that it was ranked, however low.
with curves as (
    select story_id, list([day - $since, heat] order by day) as curve
    from (
        select story_id, day, round(sum(heat), 1) as heat
        from hot_daily semi join held using (story_id)
        group by all
    )
    group by story_id
),

aliases as (
    select story_id, list(alias_id order by alias_id) as aliases from story_aliases group by story_id
),

firsts as (
    select
        article_id as story_id,
        source as first_source,
        if(time_is_known, strftime(published_at at time zone $zone, '%H:%M'), null) as first_clock
    from articles
    where article_id = story_id
)

select
    stories.* exclude (is_hidden),
    first_source,
    first_clock,
    coalesce(curve, []) as curve,
    coalesce(aliases, []) as aliases
from stories
semi join held using (story_id)
left join firsts using (story_id)
left join curves using (story_id)
left join aliases using (story_id)
order by story_id
