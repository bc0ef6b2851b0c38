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
        1 as hand, day, story_id, false as is_edited, false as is_pinned, headline, headline_id,
        'rules' as headline_by, 'rules' as summary_by,
        array_to_string(sentences, '') as summary, sentence_ids as cited_ids,
        {is_minor: is_minor, repeats: repeats, judged_by: 'rules'} as verdict
    from ranking
    union all by name
    select
        2 as hand, day, story_id, headline, headline_id, 'model' as headline_by,
        array_to_string(sentences, '') as summary, 'model' as summary_by,
        flatten(citations) as cited_ids
    from written
    where view = '' and headline is not null
    union all by name
    select 3 as hand, day, story_id, {is_minor: is_minor, repeats: repeats, judged_by: 'model'} as verdict
    from written
    where view = '' and is_minor is not null
    union all by name
    select 4 as hand, day, story_id, true as is_edited, headline, 'editor' as headline_by from renamed
    union all by name
    select
        5 as hand, day, story_id, true as is_edited, edited_headline as headline, edited_summary as summary,
        edited_headline_id as headline_id,
        if(edited_headline is null, null, 'editor') as headline_by, if(edited_summary is null, null, 'editor') as summary_by
    from edited_lines
    union all by name
    select 6 as hand, day, story_id, is_pinned, {is_minor: is_minor, repeats: repeats, judged_by: 'editor'} as verdict
    from judged_lines
),

-- arg_max passes over nulls. A line that is corrected in its period is laid a second time, without those corrections.
laid as (
    select
        *,
        if(is_edited, 'editor', headline_by) as worded_by,
        headline_by = 'model' or (summary_by = 'model' and summary <> '') as has_model_words
    from (
        select day, story_id, is_corrected, arg_max(columns(* exclude (hand, day, story_id, is_corrected)), hand)
        from (
            select *, true as is_corrected from layers
            union all
            select *, false from layers
            semi join (from layers where hand >= 5) using (day, story_id)
            where hand < 5
        )
        group by day, story_id, is_corrected
    )
),

unedited as (
    select
        day,
        story_id,
        struct_pack(
            story_id, day, headline, summary := nullif(summary, ''), headline_id, is_edited, worded_by, has_model_words,
            is_minor := verdict.is_minor, repeats := verdict.repeats, judged_by := verdict.judged_by,
            cited_ids := array_to_string(cited_ids, ' ')
        ) as unedited
    from laid
    where not is_corrected
),

-- A repeat follows a line that an editor has folded. If the line is hidden or dropped, its news is left untold.
followed as (
    select
        own.*,
        coalesce(other.repeats, own.verdict.repeats) as news,
        coalesce(own.verdict.repeats in (from hidden) or other.is_minor, false) as is_untold,
        own.story_id in (from hidden) as is_hidden
    from (from laid where is_corrected) as own
    left join judged_lines as other on (other.day, other.story_id) = (own.day, own.verdict.repeats)
),

-- The highest of the repeats then tells it.
heirs as (
    select day, news, first(story_id order by is_hidden, verdict.is_minor, rank nulls last, story_id) as heir
    from (from followed where is_untold) join ranking using (day, story_id)
    group by day, news
),

-- A line that an editor wants told is in the ranking, however far down.
placed as (
    select
        day,
        story_id,
        row_number() over (
            partition by day order by rank nulls last, heat desc, article_count desc, original_count desc, story_id
        ) as place
    from ranking
    where story_id not in (from hidden) and (rank is not null or day in (select day from judged_lines))
    qualify rank is not null
        or (day, story_id) in (select (day, story_id) from judged_lines where not is_minor and repeats is null)
)

select
    ranking.* exclude (sentences, sentence_ids, worded_from) replace (
        place as rank,
        followed.headline as headline,
        followed.headline_id as headline_id,
        verdict.is_minor as is_minor,
        nullif(if(is_untold, heir, news), story_id) as repeats
    ),
    nullif(summary, '') as summary,
    is_edited,
    worded_by,
    has_model_words,
    is_pinned,
    verdict.judged_by as judged_by,
    unedited,
    category,
    is_partial,
    status
from ranking
join followed using (day, story_id)
join periods using (day)
left join placed using (day, story_id)
left join heirs using (day, news)
left join unedited using (day, story_id)
left join categories using (day, story_id)
order by day, place nulls last, story_id
