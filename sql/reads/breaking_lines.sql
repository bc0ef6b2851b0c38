-- The stories of breaking.sql with their lines, ranked. A day's line is worded from all that day's articles, so if any
-- came after $now, it loses its summary, and a headline from a later article gives way to the story's earliest of the span.
-- So does a model's headline, which may draw on any of them. Outlets that may speak come first.
with known as (
    select
        story_id,
        coalesce(bool_or(published_at > $now and time_is_known), false) as goes_on,
        list(article_id) filter (published_at > $now and time_is_known) as later_ids,
        arg_min({title: title, id: article_id}, (not may_speak, published_at, article_id))
            filter (published_at between first_published_at and $now) as earliest
    from articles join answer using (story_id)
    where day between $first_day and $last
    group by story_id
)

select
    (row_number() over (order by answer.heat desc, answer.article_count desc, answer.original_count desc, story_id))::int as rank,
    story_id,
    if(is_too_late, earliest.title, headline) as headline,
    keywords,
    category,
    answer.* exclude (story_id),
    trend,
    is_routine,
    if(goes_on, null, summary) as summary,
    if(is_too_late, earliest.id, headline_id) as headline_id,
    is_minor,
    repeats,
    if(is_too_late, 'rules', worded_by) as worded_by,
    has_model_words and not is_too_late as has_model_words,
    is_pinned,
    judged_by
from answer
join (
    select *, coalesce(list_contains(later_ids, headline_id), false) or (goes_on and worded_by = 'model') as is_too_late
    from lines join known using (story_id)
) using (story_id)
order by rank
