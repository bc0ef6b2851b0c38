-- Each period's stories, each with its line and its trend. Only the hottest keep their rank.
-- A story rises or fades only if both its count and its share of all news do, so more sources are no surge.
-- One that had no article in the period before has nothing to rise from.
with own as (
    select
        day,
        story_id,
        bool_or(article_id = story_id) as is_new,  -- A story has the id of its earliest article.
        count(*) / sum(count(*)) over (partition by day) as share
    from articles
    group by day, story_id
),

before as (
    select day, story_id, count(*) as earlier_count, count(*) / sum(count(*)) over (partition by day) as earlier_share
    from earlier
    group by day, story_id
)

select
    heat.* replace (if(rank <= $top, rank, null) as rank),
    lines.* exclude (day, story_id, article_count),
    case
        when is_new then 'new'
        when share >= 1.5 * earlier_share and heat.article_count >= earlier_count + 2 then 'rising'
        when share * 1.5 <= earlier_share and heat.article_count < earlier_count then 'fading'
        else 'continuing'
    end as trend,
    is_routine as is_minor,
    null::varchar as repeats
from heat
join lines using (day, story_id)
join own using (day, story_id)
left join before using (day, story_id)
order by day, heat.rank nulls last, story_id
