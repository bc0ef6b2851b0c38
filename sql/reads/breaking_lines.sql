-- The stories of breaking.sql with their lines, ranked. A day's line is worded from all that day's articles, so if any
-- came after $now, it loses its summary, and a headline from a later article gives way to the story's earliest of the span.
-- So does a model's headline, which may draw on any of them. Outlets that may speak come first.
--
-- A breaking story is headed by one of the $telling articles, whose news made it break, unless an editor worded it.
-- The rules' verdict that it is minor does not hold if its news is $major, or if later articles had a part in it.
with known as (
    select
        story_id,
        coalesce(bool_or(published_at > $now and time_is_known), false) as goes_on,
        list(article_id) filter (published_at > $now and time_is_known) as later_ids,
        arg_min({title: title, id: article_id}, (not may_speak, published_at, article_id))
            filter (published_at between first_published_at and $now) as earliest,
        arg_min({title: title, id: article_id}, list_position($telling::text[], article_id))
            filter (is_breaking and list_contains($telling::text[], article_id)) as best_telling
    from articles join answer using (story_id)
    where day between $first_day and $last
    group by story_id
)

select
    (row_number() over (order by answer.heat desc, answer.article_count desc, answer.original_count desc, story_id))::int as rank,
    story_id,
    if(is_replaced, stand_in.title, headline) as headline,
    keywords,
    category,
    answer.* exclude (story_id),
    trend,
    is_routine,
    if(goes_on or is_replaced, null, summary) as summary,
    if(is_replaced, stand_in.id, headline_id) as headline_id,
    is_minor and not (
        is_breaking and judged_by = 'rules' and (goes_on or list_contains($major::text[], story_id))
    ) as is_minor,
    repeats,
    if(is_replaced, 'rules', worded_by) as worded_by,
    has_model_words and not is_replaced as has_model_words,
    is_pinned,
    judged_by
from answer
join (
    select
        *,
        coalesce(list_contains(later_ids, headline_id), false) or (goes_on and worded_by = 'model') as is_too_late,
        best_telling is not null and worded_by = 'rules' and not list_contains($telling::text[], headline_id) as is_beside,
        is_too_late or coalesce(is_beside, false) as is_replaced,
        coalesce(best_telling, earliest) as stand_in
    from lines join known using (story_id)
) using (story_id)
order by rank
