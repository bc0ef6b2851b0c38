-- The contents of each given id that has several, in order of time, each with the place where it was first stored.
-- A row that was taken down may have lost its time, and then counts by the time at which it was received.
with contents as (
    from catalog
    where reject_reason is null or reject_reason = $taken_down
),

contested as (
    select given_id from contents group by given_id having min(content_hash) <> max(content_hash)
)

select
    given_id,
    content_hash,
    coalesce(min(published_at), min(received_at)) as published_at,
    min(received_at) as received_at,
    bool_or(reject_reason is not null) as is_taken_down,
    first(batch order by received_at, batch, row) as batch,
    first(row order by received_at, batch, row) as row
from contents semi join contested using (given_id)
group by given_id, content_hash
order by given_id, published_at, content_hash
