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
),

-- A rename holds for the periods that end on its day or later.
renamed as (
    select day, story_id, arg_max(new_headline, since) as new_headline
    from ranking join renames using (story_id)
    where since < day + $period_days
    group by all
)

select
    ranking.* replace (
        row_number() over (partition by day order by ranking.rank) as rank,
        coalesce(edited_headline, new_headline, headline) as headline,
        coalesce(edited_summary, summary) as summary
    ),
    category,
    is_partial,
    status
from ranking
join periods using (day)
left join categories using (day, rank)
left join renamed using (day, story_id)
left join (from edited_lines where period_days = $period_days) using (day, story_id)
where story_id not in (from hidden)
order by day, ranking.rank
