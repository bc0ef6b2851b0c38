-- An article without a time of its own is put on the day of its crawl, which may be wrong.
select day, format('{} of {} articles had no time of their own', undated, total) as message
from (
    select day, count(*) filter (date_origin in ('crawl day', 'warc')) as undated, count(*) as total
    from articles
    group by day
)
where undated >= 10 and undated > total / 4
