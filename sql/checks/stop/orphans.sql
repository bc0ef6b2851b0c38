-- Every story_id joins to stories.
with used as (
    select 'articles' as name, story_id from articles
    union all select 'events', story_id from events
    union all select 'hot_daily', story_id from hot_daily
    union all select 'hot_weekly', story_id from hot_weekly
    union all select 'story_aliases', story_id from story_aliases
)

select format('{} rows of {} name a story that is not in stories', count(*), name) as message
from used anti join stories using (story_id)
group by name
