-- The titles from $since to $now of the stories that have had two sources by then, the earliest first.
-- Only outlets that may speak are read, since one of these titles may head an alert.
with known as (
    select
        article_id, story_id, site, title, published_at, may_speak, scope,
        min(site) over story <> max(site) over story as has_two_sources
    from articles
    where day between $first and $last and time_is_known and genre = 'news' and published_at between $since and $now
    window story as (partition by story_id)
)

select
    article_id, story_id, site,
    coalesce(family, site) as family,
    title as text,
    published_at,
    scope is not distinct from 'world' as is_abroad
from known
left join (select site, min(family) as family from outlets group by site) using (site)
where has_two_sources and may_speak
order by published_at, article_id
