-- How far each story spread in the $hours before $now, and in the same span that ended each whole hour earlier.
--
-- A source gives a story points as in heat.sql: 1 for its first original, up to 5 for more, and half as much for a reprint.
-- Its points are worth less the more it usually publishes at that time of day, so a wire that carries everything says
-- less than a paper that seldom speaks. Nothing after $now is read, and nor is an article whose time is unknown.
-- The `heat_of_news` counts only the $news_ids, the articles that tell their story's fresh news.
with timed as (
    select
        article_id, story_id, site, is_reprint, published_at, ({counted}) as is_counted,
        article_id in (select unnest($news_ids::text[])) as tells_news,
        floor((epoch($now::timestamptz) - epoch(published_at)) / 3600)::int as age
    from articles
    where day between $first and $last and time_is_known and genre = 'news' and published_at <= $now
),

spans as (
    select *, unnest(range(greatest(age - $hours + 1, 0), least(age, $back) + 1)) as ago from timed
),

-- A span in which no source published, as before the first article, says nothing of what is usual.
usual as (
    select site, clock, count(*) / any_value(days) / $hours as per_hour
    from (select *, ago % 24 as clock from spans)
    join (select ago % 24 as clock, count(distinct ago) as days from spans group by clock) using (clock)
    group by site, clock
),

by_source as (
    select
        ago, story_id, site,
        count(*) as copies,
        count(*) filter (not is_reprint) as originals,
        min(published_at) as first_published_at,
        sum(if(is_reprint, 0.5, 1)) as reports,
        sum(if(is_reprint, 0.5, 1)) filter (tells_news) as of_news
    from spans
    where is_counted
    group by ago, story_id, site
)

select
    ago,
    story_id,
    -- Decimals sum alike in any order.
    round(sum((5 * reports / (reports + 4) / pow(1 + per_hour, 0.25))::decimal(18, 6)), 3)::double as heat,
    round(sum((5 * of_news / (of_news + 4) / pow(1 + per_hour, 0.25))::decimal(18, 6)), 3)::double as heat_of_news,
    sum(copies)::int as article_count,
    sum(originals)::int as original_count,
    count(*)::int as source_count,
    min(first_published_at) as first_published_at
from by_source
join usual on usual.site = by_source.site and clock = ago % 24
group by ago, story_id
