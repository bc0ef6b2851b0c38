-- Among a story's articles of a period, the one that best shows why a watchlist has the story.
select snippet, in_title and article_id is not distinct from $headline_id as is_in_headline
from mentions join articles using (article_id, day)
where watchlist = $watchlist and story_id = $story_id and day between $first and $last
order by is_in_headline desc, in_title desc, is_about desc, is_reprint, published_at desc, article_id
limit 1
