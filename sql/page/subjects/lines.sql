-- The rows of `subject_stories`, each with its subject's own headline, and the address of the article that gave it.
select subject_stories.* exclude (view, place), headline, has_model_words, url
from subject_stories
join own_lines using (view, story_id)
left join (select article_id, if(may_speak, url, null) as url from articles where day between $first and $last) on article_id = headline_id
order by facet, subject, reach, place
