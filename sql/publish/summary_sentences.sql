-- Each sentence of each line's summary, with the article that it is from.
with lines as (
    select 'day' as period, day, story_id, sentences, sentence_ids from days
    union all
    select 'week', day, story_id, sentences, sentence_ids from week
)

select
    period,
    day,
    story_id,
    generate_subscripts(sentences, 1) as position,
    unnest(sentences) as sentence,
    unnest(sentence_ids) as article_id
from lines
anti join (
    select if(period_days = 1, 'day', 'week') as period, day, story_id from edited_lines where edited_summary is not null
) using (period, day, story_id)
order by period, day, story_id, position
