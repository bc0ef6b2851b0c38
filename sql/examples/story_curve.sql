-- A story's curve: here, that of the largest.
select day, count(*) as articles, count(*) filter (not is_reprint) as originals, count(distinct source) as sources
from articles
where story_id = (select story_id from stories order by article_count desc, story_id limit 1)
group by day
order by day
