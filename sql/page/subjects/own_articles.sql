-- The articles of the rows of `subject_stories`, as reads/own_lines.sql reads them.
select view, article_id, day, null::boolean as in_title, null::text as own_summary, [if(facet = 'name', lower(subject), '')] as words
from subject_stories join subject_articles using (facet, subject, story_id)
where day between first_day and last_day
