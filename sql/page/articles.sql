-- The articles that the page holds: those of the stories of `held`, in their order, until the budget is spent.
with chosen as (
    select story_id
    from held join stories using (story_id)
    qualify sum(least(article_count, $per_story)) over (order by place) <= $budget
),

-- A long story gives each event's earliest article, then each one's second, so that its timeline stays whole.
numbered as (
    select *, row_number() over (partition by event_id order by not time_is_known, published_at, article_id) as turn
    from articles semi join chosen using (story_id)
)

select
    article_id,
    event_id,
    story_id,
    duplicate_group_id,
    if(time_is_known, strftime(published_at at time zone $zone, '%H:%M'), null) as clock,
    source,
    title,
    url
from numbered
qualify row_number() over (partition by story_id order by article_id <> story_id, turn, day desc, article_id) <= $per_story
order by day, not time_is_known, published_at, article_id
