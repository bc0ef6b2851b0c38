-- Who appears most in the articles of each subject of `subject_articles`, in each reach.
-- A name that is in one story and never main is too often a stray word or part of a list, and is left out.
with counted as (
    select own.facet, subject, reach, name, count(distinct article_id) as article_count
    from subject_articles as own
    join (from article_names where day between $first and $last) using (article_id, day)
    join reaches on day >= since
    where name <> subject
    group by own.facet, subject, reach, name
    having bool_or(is_main) or count(distinct story_id) > 1
)

select facet, subject, reach, list([name, article_count::text] order by article_count desc, name)[:$most] as names
from counted
group by facet, subject, reach
order by facet, subject, reach
