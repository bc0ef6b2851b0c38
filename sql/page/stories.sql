-- The stories of `held`, each with its first article, and its heat on each of its days, ranked or not.
with curves as (
    select story_id, list([day - $since, round(heat, 1)] order by day) as curve
    from story_days semi join held using (story_id)
    group by story_id
),

aliases as (
    select story_id, list(alias_id order by alias_id) as aliases from story_aliases group by story_id
),

named as (
    select story_id, list(name order by articles desc, name)[:5] as names
    from (select story_id, name, sum(article_count) as articles from story_names semi join held using (story_id) group by all)
    group by story_id
),

-- An unknown time decides nothing, so on a first day without known times a source is named only if it is the only one.
-- A round-up is never first.
firsts as (
    select
        story_id,
        if(genre <> 'roundup' and (time_is_known or count(distinct site) over (partition by story_id) = 1), article_id, null) as first_id,
        if(first_id is null, null, source) as first_source,
        if(time_is_known, strftime(published_at at time zone $zone, '%H:%M'), null) as first_clock
    from articles semi join held using (story_id) join stories using (story_id)
    where day = first_day
    qualify row_number() over (partition by story_id order by genre = 'roundup', not time_is_known, published_at, article_id) = 1
)

select
    stories.* exclude (is_hidden),
    first_id,
    first_source,
    first_clock,
    coalesce(curve, []) as curve,
    coalesce(aliases, []) as aliases,
    coalesce(names, []) as names
from stories
semi join held using (story_id)
left join firsts using (story_id)
left join curves using (story_id)
left join aliases using (story_id)
left join named using (story_id)
order by story_id
