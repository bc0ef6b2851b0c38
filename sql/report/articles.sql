-- The articles that the page holds. The most recently ranked stories come first, until the budget is spent.
with latest as (
    select story_id, max(period) as period, min(rank) as rank from topics group by story_id
),

chosen as (
    select story_id
    from latest join stories using (story_id)
    qualify sum(least(article_count, $per_story)) over (order by period desc, rank, story_id) <= $budget
),

-- A long story gives each event's earliest article, then each one's second, so that its timeline stays whole.
numbered as (
    select *, row_number() over (partition by event_id order by published_at, article_id) as turn
    from articles semi join chosen using (story_id)
)

select
    article_id,
    event_id,
    duplicate_group_id,
    strftime(published_at at time zone $zone, '%H:%M') as clock,
    source,
    title,
    url
from numbered
qualify row_number() over (partition by story_id order by turn, day desc, article_id) <= $per_story
order by published_at, article_id
