-- The lines of days or of weeks, with categories, the editor's corrections and each period's status.
with votes as (
    select if($period_days = 7, date_trunc('week', day)::date, day) as day, story_id, category, count(*) as members
    from articles
    where category is not null
    group by all
),

categories as (
    select day, story_id, first(category order by members desc, category) as category from votes group by all
),

-- A rename holds for the periods that end on its day or later.
renamed as (
    select day, story_id, arg_max(new_headline, since) as new_headline
    from ranking join renames using (story_id)
    where since < day + $period_days
    group by all
)

select
    ranking.* exclude (sentences, sentence_ids, worded_from) replace (
        if(is_ranked, row_number() over (partition by day, is_ranked order by ranking.rank), null) as rank,
        coalesce(edited_headline, new_headline, headline) as headline
    ),
    coalesce(edited_summary, nullif(array_to_string(sentences, ''), '')) as summary,
    coalesce(edited_headline, edited_summary, new_headline) is not null as is_edited,
    category,
    is_partial,
    status
from (select *, rank is not null and story_id not in (from hidden) as is_ranked from ranking) as ranking
join periods using (day)
left join categories using (day, story_id)
left join renamed using (day, story_id)
left join edited_lines using (day, story_id)
order by day, ranking.rank nulls last, story_id
