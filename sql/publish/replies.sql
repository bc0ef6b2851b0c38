select article_id, day, generate_subscripts(replies, 1) as position, unnest(replies, recursive := true)
from articles
