-- The lines of days or of weeks as they are published, with categories and each period's status.
--
-- This is the one place that lays wording and verdicts over a ranking. Each hand adds rows to `layers`, and leaves null
-- what it does not set. Of each part of a line, the latest hand that set it wins.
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
    select day, story_id, arg_max(new_headline, since) as headline
    from ranking join renames using (story_id)
    where since < day + $period_days
    group by all
),

-- A verdict is set as a whole, so that a later hand can also say that a line is no repeat.
layers as (
    select
        1 as hand, day, story_id, false as is_edited, headline, headline_id,
        'rules' as headline_by, 'rules' as summary_by,
        array_to_string(sentences, '') as summary, {is_minor: is_minor, repeats: repeats} as verdict
    from ranking
    union all by name
    select
        2 as hand, day, story_id, headline, headline_id, 'model' as headline_by,
        array_to_string(sentences, '') as summary, 'model' as summary_by
    from written
    where view = '' and headline is not null
    union all by name
    select 3 as hand, day, story_id, {is_minor: is_minor, repeats: repeats} as verdict
    from written
    where view = '' and is_minor is not null
    union all by name
    select 4 as hand, day, story_id, true as is_edited, headline, 'editor' as headline_by from renamed
    union all by name
    select
        5 as hand, day, story_id, true as is_edited, edited_headline as headline, edited_summary as summary,
        if(edited_headline is null, null, 'editor') as headline_by, if(edited_summary is null, null, 'editor') as summary_by
    from edited_lines
),

-- arg_max passes over nulls.
laid as (
    select day, story_id, arg_max(columns(* exclude (hand, day, story_id)), hand) from layers group by day, story_id
)

select
    ranking.* exclude (sentences, sentence_ids, worded_from) replace (
        if(is_ranked, row_number() over (partition by day, is_ranked order by ranking.rank), null) as rank,
        laid.headline as headline,
        laid.headline_id as headline_id,
        verdict.is_minor as is_minor,
        -- The news of a hidden story is told by no other line.
        if(verdict.repeats in (from hidden), null, verdict.repeats) as repeats
    ),
    nullif(summary, '') as summary,
    is_edited,
    if(is_edited, 'editor', headline_by) as worded_by,
    headline_by = 'model' or (summary_by = 'model' and summary <> '') as has_model_words,
    category,
    is_partial,
    status
from (select *, rank is not null and story_id not in (from hidden) as is_ranked from ranking) as ranking
join laid using (day, story_id)
join periods using (day)
left join categories using (day, story_id)
order by day, ranking.rank nulls last, story_id
