-- When nearly all crawled pages have one text, a notice or a block page was taken for the body.
with crawled as (
    from articles where extractor <> 'import'
)

select day, format('{} of {} crawled articles have the same text', count(*), total) as message
from crawled join (select day, count(*) as total from crawled group by day) using (day)
group by day, duplicate_group_id, total
having count(*) >= 50 and count(*) > 0.8 * total
