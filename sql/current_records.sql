-- Of all the records of one article, the one that stands.
-- An article beats a reject, then the later fetch or import wins, then the greater content hash.
with repeated as (
    select article_id from catalog group by article_id having count(*) > 1
)

select position from catalog anti join repeated using (article_id)
union all
select first(position order by reject_reason is null desc, received_at desc, content_hash desc, batch, row)
from catalog semi join repeated using (article_id)
group by article_id
