-- One day's counts, its top three topics and its failed sources. No row if the day is not published.
with counts as (
    select
        count(*) as article,
        count(*) filter (is_reprint) as reprint,
        count(distinct event_id) as event,
        count(distinct story_id) as story
    from articles
    where day = $day
)

select
    status,
    counts.*,
    (
        select list({rank: rank, headline: headline, articles: article_count, has_model_words: has_model_words} order by rank)
        from hot_daily
        where day = $day and rank <= 3
    ) as topics,
    (
        select list({name: source, status: status, message: message} order by source)
        from source_health
        where day = $day and list_contains($failures, status)
    ) as failed
from days, counts
where day = $day
