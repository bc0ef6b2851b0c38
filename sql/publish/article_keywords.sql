select article_id, day, unnest(keywords) as keyword, unnest(weights) as weight
from articles
