-- Who was first with each line. `members` has a line's articles: the columns of `articles`, with `line`, `headline_id`
-- (null for a whole story), and `passes`, which says that the article passes the line's filter.
--
-- Only an article on the line's news counts: a copy of the headline's article, or one with much the same keywords,
-- of which fewer are asked within one event. A round-up never counts. If nothing does, `source` is null.
with worded as (
    select line, article_id, keyword, weight::decimal(9, 4) as weight, article_id = headline_id as is_head
    from members join article_keywords using (article_id, day)
    where headline_id is not null
),

likeness as (
    select line, own.article_id, sum(least(own.weight, head.weight)) / any_value(total) as shared
    from worded as own
    join (select *, sum(weight) over (partition by line) as total from worded where is_head) as head using (line, keyword)
    group by line, own.article_id
),

judged as (
    select
        members.*,
        passes and genre <> 'roundup' and (
            headline_id is null
            or duplicate_group_id = any_value(duplicate_group_id) filter (article_id = headline_id) over own
            or coalesce(shared, 0) >= if(event_id = any_value(event_id) filter (article_id = headline_id) over own, 0.15, 0.3)
        ) is true as counts,
        -- A reprint of news from before the period was not first with anything, and counts only if there is nothing else.
        (line, duplicate_group_id) not in (select (line, article_id) from members) as is_old
    from members left join likeness using (line, article_id)
    window own as (partition by line)
),

contenders as (
    from judged qualify rank() over (partition by line order by not counts, is_old, day) = 1
)

-- An unknown time decides nothing, so on a day without known times a source is named only if it is the only one.
select
    line,
    if(counts and (time_is_known or min(site) over own = max(site) over own), source, null) as source,
    if(counts, article_id, null) as article_id,
    if(counts, url, null) as url,
    day,
    published_at,
    time_is_known
from contenders
window own as (partition by line)
qualify row_number() over (own order by not time_is_known, published_at, contenders.article_id) = 1
