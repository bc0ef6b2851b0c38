-- The hottest stories of each subject of `subject_articles` in each reach, each with the line of the subject's busiest day.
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
        max(day) as last_day,
        first(day order by own_count desc, day desc) as best_day
    from by_day join reaches on day >= since
    group by all
),

ranked as (
    select counted.*, row_number() over (partition by facet, subject, reach order by heat desc, article_count desc, story_id) as place
    from counted join wholes using (reach, story_id)
    where 3 * article_count >= story_size and heat > 0
    qualify place <= $most
)

select ranked.* exclude (best_day, place), line.headline, if(articles.may_speak, articles.url, null) as url
from ranked
join story_days as line on line.story_id = ranked.story_id and line.day = best_day
left join (from articles where day between $first and $last) as articles on article_id = headline_id
order by facet, subject, reach, place
