-- The stories whose last day is in one week.
-- `stories` has a row for each day of a story. Its last row is the one that no later day continues.
with categories as (
    select story_id, first(category order by members desc, category) as category
    from (select story_id, category, count(*) as members from articles where category is not null group by all)
    group by story_id
),

renamed as (
    select story_id, arg_max(new_headline, since) as new_headline from renames group by story_id
)

select
    stories.* replace (coalesce(new_headline, headline) as headline),
    day as last_day,
    len(sources) as source_count,
    category,
    story_id in (from hidden) as is_hidden
from stories
anti join continued on continued.story_id = stories.story_id and continued.previous_day = stories.day
left join categories using (story_id)
left join renamed using (story_id)
order by day, story_id
