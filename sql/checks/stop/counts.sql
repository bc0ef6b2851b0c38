-- Every article is counted exactly once by its day, its event and its story.
with totals as (
    select 'days' as name, sum(article_count) as total from days
    union all select 'events', sum(article_count) from events
    union all select 'stories', sum(article_count) from stories
    union all select 'articles', count(*) from articles
),

expected as (
    select count(distinct article_id) as articles from articles
)

select format('{} counts {} articles, not {}', name, coalesce(total, 0), articles) as message
from totals, expected
where coalesce(total, 0) <> articles
