-- One row for each keyword of each article.
select article_id, day, unnest(keywords) as keyword, unnest(weights) as weight
from articles
