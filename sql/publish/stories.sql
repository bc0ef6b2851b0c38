-- The stories whose last day is in one week: those rows of its days that no later day went on from.
with categories as (
    select story_id, first(category order by members desc, category) as category
    from (select story_id, category, count(*) as members from articles where category is not null group by all)
    group by story_id
)

select
    stories.* replace (coalesce(new_headline, headline) as headline),
    day as last_day,
    len(sources) as source_count,
    category,
    coalesce(is_hidden, false) as is_hidden
from stories
anti join links on links.earlier_id = stories.story_id and links.last_day = stories.day
left join categories using (story_id)
left join corrected using (story_id)
order by day, story_id
