-- The stories that have bad news among the articles of `answer`, by severity and then by reach. Each is told by one of
-- its gravest articles: one with the subject in its title, from the day when most were written, and so no late aside.
with bad as (
    select
        *,
        count(*) over story as negative_count,
        count(distinct site) over story as outlet_count,
        count(*) over (partition by story_id, day, concern) as like_count,
        count(*) over (partition by story_id, duplicate_group_id) as copy_count
    from answer
    where tone = 'negative'
    window story as (partition by story_id)
)

from bad
qualify 1 = row_number() over (
    partition by story_id
    order by severity desc, in_title desc, like_count desc, url is null, copy_count desc, published_at, article_id
)
order by severity desc, outlet_count desc, negative_count desc, day desc, story_id
