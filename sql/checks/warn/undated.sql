-- An article without a time of its own is put on the day of its crawl, which may be wrong.
select format('{} of {} articles had no time of their own', undated, total) as message
from (select count(*) filter (date_origin in ('crawl day', 'warc')) as undated, count(*) as total from articles)
where undated >= 10 and undated > total / 4
