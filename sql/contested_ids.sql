-- The contents of each given id that has several, in order of time, each with the place where it was first stored.
with stored as (
    select given_id, content_hash, published_at, received_at, reject_reason, batch, row
    from catalog
    where reject_reason is null or reject_reason in ($taken_down, $withheld)
),

-- An id that was taken down stays in use after its import is undone, or the takedown would pass to the next article.
retired as (
    select given_id, given_id as content_hash, to_timestamp(0) as received_at, $taken_down as reject_reason
    from (select unnest($erased_ids::text[]) as given_id)
    anti join (from stored where reject_reason is not null) using (given_id)
),

contents as (
    from stored union all by name from retired
),

contested as (
    select given_id from contents group by given_id having min(content_hash) <> max(content_hash)
)

select
    given_id,
    content_hash,
    coalesce(min(published_at), min(received_at)) as published_at,  -- A row that was taken down may have lost its time.
    min(received_at) as received_at,
    bool_or(reject_reason is not distinct from $taken_down) as is_taken_down,
    first(batch order by received_at, batch, row) as batch,
    first(row order by received_at, batch, row) as row
from contents semi join contested using (given_id)
group by given_id, content_hash
order by given_id, published_at, content_hash
