-- A period's hottest stories, with the headline of their busiest day in it and their trend.
-- The trend compares shares of all news with the period before, so more sources are no surge.
with described as (
    select
        story_id,
        min(first_day) as first_day,
        first(day_headline order by day_article_count desc, day, day_headline) as headline
    from stories semi join heat using (story_id)
    group by story_id
),

shares as (
    select story_id, count(*) / (select count(*) from articles) as share, list_sort(list(distinct event_id)) as event_ids
    from articles semi join heat using (story_id)
    group by story_id
),

earlier_shares as (
    select story_id, count(*) / (select count(*) from earlier) as earlier_share from earlier group by story_id
)

select
    heat.*,
    headline,
    event_ids,
    case
        when first_day >= $first_day then 'new'
        when not exists (from earlier) then 'continuing'
        when share >= 1.5 * coalesce(earlier_share, 0) then 'rising'
        when share * 1.5 <= earlier_share then 'fading'
        else 'continuing'
    end as trend
from heat
join described using (story_id)
join shares using (story_id)
left join earlier_shares using (story_id)
order by rank
