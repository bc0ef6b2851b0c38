-- The negative texts among the articles of `answer`, each with its earliest copy, story by story, the largest first.
-- `turn` puts every story's first text before any story's second, so that a shortened list leaves out no story early.
with texts as (
    select *, count(*) over copies as copy_count, count(*) over (partition by story_id) as story_size
    from answer
    where tone = 'negative'
    window copies as (partition by duplicate_group_id)
    qualify row_number() over (copies order by url is null, published_at, article_id) = 1
),

numbered as (
    select *, row_number() over (partition by story_id order by copy_count desc, published_at, article_id) as in_story
    from texts
)

select *, row_number() over (order by in_story, story_size desc, day desc, article_id) as turn
from numbered
order by story_size desc, min(day) over (partition by story_id), story_id, published_at, article_id
