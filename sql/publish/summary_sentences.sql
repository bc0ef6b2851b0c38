-- Each sentence of each line's summary, with the article that it is from, or with each one that the writer cites for it.
with by_model as (
    select 'day' as period, day, story_id, sentences, citations from written_days where view = '' and headline is not null
    union all
    select 'week', day, story_id, sentences, citations from written_weeks where view = '' and headline is not null
),

by_rules as (
    select 'day' as period, day, story_id, sentences, [[id] for id in sentence_ids] as citations from days
    union all
    select 'week', day, story_id, sentences, [[id] for id in sentence_ids] from weeks
),

sentences as (
    select
        period,
        day,
        story_id,
        generate_subscripts(sentences, 1) as position,
        unnest(sentences) as sentence,
        unnest(citations) as ids
    from (from by_model union all from by_rules anti join by_model using (period, day, story_id))
    anti join edited using (period, day, story_id)
)

select * exclude (ids), unnest(ids) as article_id
from sentences
order by period, day, story_id, position, article_id
