-- The line of each row of `shown`, as it stood in its day or week.
-- A summary is a list of its sentences, each with its article's source and address. One that an editor wrote has neither.
with lines as (
    select 'day' as unit, day as period, * exclude (day, rank) from story_days
    union all
    select 'week', week_start, * exclude (week_start, rank) from story_weeks
),

linked as (
    select unit, period, story_id, list([sentence, source, url] order by position) as sentences
    from (select period as unit, day as period, story_id, position, sentence, article_id from summary_sentences)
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
    is_routine
from shown
join lines using (unit, period, story_id)
left join linked using (unit, period, story_id)
order by unit, period, rank nulls last, story_id
