-- One row for each reader's reply on an article's page, numbered in the page's order.
select article_id, day, generate_subscripts(replies, 1) as position, unnest(replies, recursive := true)
from articles
