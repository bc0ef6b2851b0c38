-- The article to link a line to: that of its headline, else a copy of that one, else the period's latest original.
-- An article that passes the line's filter comes before one that does not. Only an outlet that may speak is linked to.
with own as (
    select * replace (if(may_speak, url, null) as url), {passes} as passes
    from articles where story_id = $story_id and day between $first and $last
)

select article_id, source, url, published_at
from own
order by
    url is null,
    article_id is distinct from $headline_id,
    duplicate_group_id not in (select duplicate_group_id from own where article_id = $headline_id),
    passes is not true,
    is_reprint,
    published_at desc,
    article_id
limit 1
