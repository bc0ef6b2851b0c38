-- Each story that has an article today, as it stands at the day's end: today's articles, plus its last row before.
with today as (
    select
        story_id,
        count(*)::int as article_count,
        count(*) filter (not is_reprint)::int as original_count,
        count(distinct event_id)::int as event_count,
        list(distinct source) as sources
    from placements
    group by story_id
)

select
    story_id,
    coalesce(earlier.first_day, $day) as first_day,
    earlier.day as previous_day,
    today.article_count + coalesce(earlier.article_count, 0) as article_count,
    today.original_count + coalesce(earlier.original_count, 0) as original_count,
    today.event_count + coalesce(earlier.event_count, 0) as event_count,
    list_sort(list_distinct(list_concat(today.sources, earlier.sources))) as sources
from today left join earlier using (story_id)
