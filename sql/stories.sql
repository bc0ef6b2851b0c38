-- Each story that has an article today, as it stands at the day's end: today's articles plus the earlier stories in it.
with parts as (
    select
        story_id,
        $day as first_day,
        min(published_at) as first_published_at,
        any_value(day_headline) as headline,
        count(*) as peak_article_count,
        count(*) as day_article_count,
        count(*) as article_count,
        count(*) filter (not is_reprint) as original_count,
        count(distinct event_id) as event_count,
        list(distinct source) as sources
    from placements join today using (story_id)
    group by story_id
    union all by name
    select
        story_id, first_day, first_published_at, headline, peak_article_count,
        article_count, original_count, event_count, sources
    from earlier
)

select
    story_id,
    min(first_day) as first_day,
    min(first_published_at) as first_published_at,
    any_value(day_headline) as day_headline,
    max(day_article_count) as day_article_count,
    -- A story keeps the headline of its busiest day.
    first(headline order by peak_article_count desc, first_published_at, headline) as headline,
    max(peak_article_count) as peak_article_count,
    sum(article_count)::int as article_count,
    sum(original_count)::int as original_count,
    sum(event_count)::int as event_count,
    list_sort(list_distinct(flatten(list(sources)))) as sources
from parts join today using (story_id)
group by story_id
