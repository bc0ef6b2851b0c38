-- Each sentence of each line's summary, with the article that it is from.
with lines as (
    select 'day' as period, day, story_id, sentences, sentence_ids from days
    union all
    select 'week', day, story_id, sentences, sentence_ids from weeks
)

select
    period,
    day,
    story_id,
    generate_subscripts(sentences, 1) as position,
    unnest(sentences) as sentence,
    unnest(sentence_ids) as article_id
from lines
anti join edited using (period, day, story_id)
order by period, day, story_id, position
