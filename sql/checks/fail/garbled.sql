-- Text that was decoded wrongly holds replacement characters, or the 锟斤拷 that they become in GBK.
select day, format('{} of {} titles are garbled', garbled, total) as message
from (
    select day, count(*) filter (regexp_matches(title, '\x{FFFD}|锟斤拷')) as garbled, count(*) as total
    from articles
    group by day
)
where garbled >= 10 and garbled > total / 2
