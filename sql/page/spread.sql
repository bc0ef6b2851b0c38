-- How each story of `listed` spread, over all its articles: by source and day, and by hour if it was short.
-- The sources are in the order in which they joined in. Those past the largest few are counted together, as null.
with own as (
    select
        story_id,
        site,
        day,
        if(time_is_known and last_day - first_day < $hourly_days, hour(published_at at time zone $zone), null) as hour,
        is_reprint,
        row_number() over (partition by story_id order by day, not time_is_known, published_at, article_id) as turn
    from articles
    join stories using (story_id)
    semi join listed using (story_id)
    where article_count > 1
),

named as (
    select story_id, site, site as source, min(turn) as joined
    from own
    group by story_id, site
    qualify row_number() over (partition by story_id order by joined > 1, count(*) desc, joined) <= $sources
)

select story_id, source, day, hour, count(*) filter (not is_reprint) as originals, count(*) filter (is_reprint) as reprints
from own left join named using (story_id, site)
group by story_id, source, joined, day, hour
order by story_id, joined nulls last, day, hour
