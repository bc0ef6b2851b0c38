-- A story's curve: here, that of the largest.
select day, article_count, original_count, source_count, heat
from story_days
where story_id = (select story_id from stories order by article_count desc, story_id limit 1)
order by day
