-- The lines of `answer` with the verdicts that hold in a narrower view. Its columns `view` and `position` say which
-- ranking a line is in, and where.
--
-- The rules judge for a general reader, so in a view of a subject nothing is minor. Nor is anything in a category that
-- would be left empty, unless it is routine and the category has other news.
-- A line in the words of an outlet that may not speak is minor in every view.
-- A repeat counts only if the line that it repeats is in the view. Of such lines, the view's highest tells the news.
-- An editor comes before all this: a dropped line is minor everywhere, and one that is pinned or folded into is told.
with marked as (
    select
        *,
        judged_by = 'editor' and is_minor as is_dropped,
        judged_by = 'editor' and not is_minor and repeats is null as is_chosen,
        worded_by <> 'editor' and barred_id is not null and not is_chosen as is_barred
    from answer
    left join (select distinct article_id as barred_id from articles where not may_speak) on barred_id = headline_id
),

paired as (
    select
        *,
        if((view, repeats) in (select (view, story_id) from answer), repeats, story_id) as news,
        is_barred or is_dropped or (is_minor and not $is_subject) as is_slight
    from marked
),

judged as (
    select
        *,
        nullif(first(story_id) over (partition by view, news order by is_barred, not is_chosen, position), story_id) as higher,
        not is_slight and higher is null as is_told
    from paired
)

select * exclude (barred_id, is_dropped, is_chosen, is_barred, news, is_slight, higher, is_told) replace (
    case
        when is_barred or is_dropped or not $is_narrowed or bool_or(is_told) over own then is_slight
        else is_routine and not bool_and(is_routine or is_barred or is_dropped or higher is not null) over own
    end as is_minor,
    higher as repeats
)
from judged
window own as (partition by view)
