-- The hottest stories of each subject of `subject_articles` in each reach.
-- As in a filtered ranking, a third of a story's articles in those days must be the subject's.
with by_day as (
    select facet, subject, day, story_id, count(*) as own_count from subject_articles group by all
),

wholes as (
    select reach, story_id, sum(article_count) as story_size, sum(heat::decimal(18, 3)) as heat
    from story_days join reaches on day between since and $last
    group by all
),

counted as (
    select
        facet,
        subject,
        reach,
        story_id,
        sum(own_count)::int as article_count,
        min(day) as first_day,
        max(day) as last_day
    from by_day join reaches on day >= since
    group by all
),

ranked as (
    select counted.*, row_number() over (partition by facet, subject, reach order by heat desc, article_count desc, story_id) as place
    from counted join wholes using (reach, story_id)
    where 3 * article_count >= story_size and heat > 0
    qualify place <= $most
)

select *, concat_ws('/', facet, subject, reach) as view from ranked
