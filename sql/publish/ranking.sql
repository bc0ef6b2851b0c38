-- Daily or weekly rankings, with categories, the editor's corrections and each period's status.
with votes as (
    select ranked.day, rank, category, count(*) as members
    from (select day, rank, unnest(event_ids) as event_id from ranking) as ranked
    join articles using (event_id)
    where category is not null
    group by all
),

categories as (
    select day, rank, first(category order by members desc, category) as category from votes group by all
)

select
    ranking.* replace (
        row_number() over (partition by day order by ranking.rank) as rank,
        coalesce(new_headline, headline) as headline
    ),
    category,
    is_partial,
    status
from ranking
join periods using (day)
left join categories using (day, rank)
left join corrected using (story_id)
where is_hidden is not true
order by day, ranking.rank
