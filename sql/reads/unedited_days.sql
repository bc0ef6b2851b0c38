-- The rows of story_days as they would be without the corrections of single days.
from story_days anti join unedited_lines using (day, story_id)
union all by name
select
    unedited_lines.* exclude (cited_ids),
    false as is_pinned,
    story_days.* exclude (
        story_id, day, headline, summary, headline_id, is_edited, is_minor, repeats, worded_by, has_model_words,
        judged_by, is_pinned
    )
from story_days join unedited_lines using (day, story_id)
