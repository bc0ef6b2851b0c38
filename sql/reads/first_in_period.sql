-- Who was first with a story in a period: the earliest article of known time on its first day there.
-- An unknown time decides nothing, so on a day without known times a source is named only if it is the only one.
with of_period as (
    from articles where story_id = $story_id and day between $first and $last
),

-- A reprint of news from before the period was not first with anything, and counts only if there is nothing else.
contenders as (
    from of_period
    qualify rank() over (order by duplicate_group_id not in (select article_id from of_period), day) = 1
)

select
    if(time_is_known or count(distinct site) over () = 1, source, null) as source,
    article_id,
    url,
    day,
    published_at,
    time_is_known
from contenders
order by not time_is_known, published_at, article_id
limit 1
