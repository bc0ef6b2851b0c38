-- The events of some weeks, each with the counts of its articles.
with counted as (
    select
        event_id,
        story_id,
        count(*) as article_count,
        count(*) filter (not is_reprint) as original_count,
        count(distinct source) as source_count
    from articles
    group by all
)

select *, day as first_day, day as last_day
from events join counted using (event_id)
order by day, event_id
