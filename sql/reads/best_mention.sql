-- Among a story's articles of a period that are about a watchlist's subject, the one whose evidence to quote.
-- Bad news comes first, since that is what a reader must not miss.
select tone, evidence, count(*) filter (tone = 'negative') over () as negative_count
from mentions join articles using (article_id, day)
where watchlist = $watchlist and is_about and story_id = $story_id and day between $first and $last
order by tone <> 'negative', article_id is distinct from $headline_id, in_title desc, is_reprint, published_at desc, article_id
limit 1
