-- The position of each article's current record, out of all the records that the catalog has of it.
-- An article beats a reject, then the later fetch or import wins. Within a file, the later time of
-- publication wins, and then the greater content hash, so that the order of the rows does not matter.
with repeated as (
    select article_id from catalog group by article_id having count(*) > 1
)

select position from catalog anti join repeated using (article_id)
union all
select
    first(position order by reject_reason is null desc, received_at desc, published_at desc, content_hash desc, batch, row)
from catalog semi join repeated using (article_id)
group by article_id
