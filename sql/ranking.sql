-- A period's hottest stories, with their trend.
-- A story rises or fades only if both its count and its share of all news do, so more sources are no surge.
-- One that had no article in the period before has nothing to rise from.
with own as (
    select
        story_id,
        bool_or(article_id = story_id) as is_new,  -- A story has the id of its earliest article.
        count(*) / (select count(*) from articles) as share,
        list_sort(list(distinct event_id)) as event_ids
    from articles semi join heat using (story_id)
    group by story_id
),

before as (
    select story_id, count(*) as earlier_count, earlier_count / (select count(*) from earlier) as earlier_share
    from earlier
    group by story_id
)

select
    heat.*,
    event_ids,
    case
        when is_new then 'new'
        when share >= 1.5 * earlier_share and article_count >= earlier_count + 2 then 'rising'
        when share * 1.5 <= earlier_share and article_count < earlier_count then 'fading'
        else 'continuing'
    end as trend
from heat
join own using (story_id)
left join before using (story_id)
order by rank
