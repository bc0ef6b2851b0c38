-- The line of each row of `shown`, as it stood in its day or week.
-- A summary is a list of its sentences, each with its article's source and address. One that an editor wrote has neither.
-- Under a subject's filter, `own_lines` has other wording, which yields only to an editor's.
with published as (
    select 'day' as unit, day as period, * exclude (day, rank) from story_days
    union all
    select 'week', week_start, * exclude (week_start, rank) from story_weeks
),

reworded as (
    select unit, period, story_id, own.headline, own.summary, own.has_model_words, sentences, sentence_ids
    from (select view::date as period, * from own_lines) as own join published using (unit, period, story_id)
    where not is_edited
),

lines as (
    select published.* replace (
        coalesce(reworded.headline, published.headline) as headline,
        if(reworded.headline is null, published.summary, reworded.summary) as summary,
        coalesce(reworded.has_model_words, published.has_model_words) as has_model_words
    )
    from published left join reworded using (unit, period, story_id)
),

quoted as (
    -- A model's sentence may cite several articles, and links to one of them.
    from (
        select unit, period, story_id, position, sentence, min(article_id) as article_id
        from (select * rename (period as unit, day as period) from summary_sentences)
        where period >= $summaries_since
        group by all
    )
    anti join reworded using (unit, period, story_id)
    union all
    select unit, period, story_id, generate_subscripts(sentences, 1), unnest(sentences), unnest(sentence_ids) from reworded
),

linked as (
    select unit, period, story_id, list([sentence, source, url] order by position) as sentences
    from quoted
    semi join shown using (unit, period, story_id)
    left join (
        select article_id, source, if(may_speak, url, null) as url from articles where day >= $summaries_since
    ) using (article_id)
    where period >= $summaries_since
    group by all
)

select
    unit,
    period,
    rank,
    story_id,
    headline,
    if(summary is null or period < $summaries_since, [], coalesce(sentences, [[summary, null, null]])) as summary,
    keywords,
    category,
    heat,
    article_count,
    original_count,
    source_count,
    trend,
    is_routine,
    has_model_words,
    is_pinned
from shown
join lines using (unit, period, story_id)
left join linked using (unit, period, story_id)
order by unit, period, rank nulls last, story_id
