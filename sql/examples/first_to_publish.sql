-- Who published first, on the stories that several sources carried. A story's id is that of its earliest article.
select articles.source, count(*) as stories_broken
from stories join articles on articles.article_id = stories.story_id
where source_count > 1
group by articles.source
order by stories_broken desc, articles.source
