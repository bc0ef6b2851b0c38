-- Among a story's articles of a period that count for a watchlist, the one whose evidence to quote.
-- The gravest news comes first, since that is what a reader must not miss, unless an article is $quoted.
-- An ordinary move of the shares is neither bad nor good news, unless it was asked for.
with own as (
    select *, if(is_ordinary_move and not list_contains($concerns::text[], 'share_price'), 'neutral', tone) as counted_tone
    from mentions join articles using (article_id, day)
    where {counts} and story_id = $story_id and day between $first and $last
)

select
    counted_tone as tone,
    evidence,
    if(counted_tone = 'negative', concern, null) as concern,
    if(counted_tone = 'negative', severity, null) as severity,
    count(*) filter (counted_tone = 'negative') over () as negative_count
from own
order by
    article_id is distinct from $quoted::text, counted_tone <> 'negative', own.severity desc,
    article_id is distinct from $headline_id, in_title desc, is_reprint, published_at desc, article_id
limit 1
