-- The stories whose last day is in some weeks.
-- `stories` has a row for each day of a story. Its last row is the one that no later day continues.
with votes as (
    select story_id, date_trunc('week', day) as week, category, count(*) as members
    from articles
    where category is not null
    group by all
),

categories as (
    select story_id, week, first(category order by members desc, category) as category from votes group by all
),

renamed as (
    select story_id, arg_max(new_headline, since) as new_headline from renames group by story_id
)

select
    stories.* replace (coalesce(new_headline, headline) as headline),
    day as last_day,
    len(sources) as source_count,
    category,
    stories.story_id in (from hidden) as is_hidden
from stories
anti join continued on continued.story_id = stories.story_id and continued.previous_day = stories.day
left join renamed using (story_id)
left join categories on categories.story_id = stories.story_id and week = date_trunc('week', day)
order by day, stories.story_id
