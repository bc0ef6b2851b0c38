-- Each content of an article other than its current one, with one place where it is stored.
select
    old.article_id,
    old.given_id,
    old.content_hash,
    old.published_at,
    old.batch,
    old.row
from catalog as old
join catalog as standing on old.article_id = standing.article_id and old.content_hash <> standing.content_hash
where not old.is_current and old.reject_reason is null and standing.is_current and standing.reject_reason is null
qualify row_number() over (partition by old.content_hash order by old.batch, old.row) = 1
order by old.article_id, old.published_at, old.content_hash
