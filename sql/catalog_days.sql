-- A digest of each day's articles that does not depend on their order or on the batches they came in.
-- `stock_times` holds each source whose articles of the last 30 days nearly all have one time of day, with that time.
with articles as (
    from catalog where is_current and reject_reason is null
),

clocks as (
    select source, day, clock, count(*) as articles from articles where clock is not null group by all
),

shares as (
    select
        source,
        day,
        clock,
        sum(articles) over (partition by source, clock order by day range interval 29 days preceding) as at_clock,
        sum(articles) over (partition by source order by day range interval 29 days preceding) as in_all
    from clocks
),

stock as (
    select day, list({'source': source, 'clock': clock} order by source) as stock_times
    from shares
    where at_clock >= 5 and at_clock >= 0.8 * in_all
    group by day
),

days as (
    select
        day,
        concat_ws(' ', count(*), sum(xor(('0x' || content_hash)::ubigint, ('0x' || article_id)::ubigint))) as digest,
        count(crawl_day) > 0 as is_crawled
    from articles
    group by day
)

select day, digest, is_crawled, stock_times from days left join stock using (day) order by day
