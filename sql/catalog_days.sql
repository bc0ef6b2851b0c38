-- A digest of each day's articles that does not depend on their order or on the batches they came in.
select
    day,
    concat_ws(' ', count(*), sum(('0x' || content_hash)::ubigint)) as digest,
    count(crawl_day) > 0 as is_crawled
from catalog
where is_current and reject_reason is null
group by day
order by day
