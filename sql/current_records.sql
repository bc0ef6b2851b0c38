-- Of all the records of one article, the one that stands.
-- An article beats a reject, then the later fetch or import wins. Within a file, the later time and then the later row.
with repeated as (
    select article_id from catalog group by article_id having count(*) > 1
)

select position from catalog anti join repeated using (article_id)
union all
select first(position order by reject_reason is null desc, received_at desc, published_at desc, batch desc, row desc)
from catalog semi join repeated using (article_id)
group by article_id
