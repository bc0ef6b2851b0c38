-- Each story's articles by the hour. The hour is cut from the instant itself, so the session's zone does not count.
select
    story_id,
    day,
    to_timestamp(floor(epoch(published_at) / 3600) * 3600) as hour,
    count(*) as article_count,
    count(*) filter (not is_reprint) as original_count,
    count(distinct source) as source_count
from articles
where time_is_known
group by all
order by hour, story_id, day
