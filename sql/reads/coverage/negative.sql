-- The negative texts among the articles of `answer`, each with its gravest and then earliest copy. They come concern
-- by concern, and within one story by story, the gravest first and then the largest.
-- `turn` puts every story's first text before any story's second, so that a shortened list leaves out no story early.
with texts as (
    select *, count(*) over copies as copy_count
    from answer
    where tone = 'negative'
    window copies as (partition by duplicate_group_id)
    qualify row_number() over (copies order by severity desc, url is null, published_at, article_id) = 1
),

numbered as (
    select
        *,
        (max(severity) over of_concern, sum(copy_count) over of_concern) as concern_weight,
        (max(severity) over of_story, sum(copy_count) over of_story) as story_weight,
        row_number() over (of_story order by severity desc, copy_count desc, published_at, article_id) as in_story
    from texts
    window of_concern as (partition by concern), of_story as (partition by concern, story_id)
)

select *, row_number() over (order by in_story, story_weight desc, day desc, article_id) as turn
from numbered
order by concern = 'other', concern_weight desc, concern, story_weight desc, story_id, severity desc, published_at, article_id
