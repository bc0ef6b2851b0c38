-- Of the articles that are one page under several addresses, one stands, and each of the others points to it.
-- The choice does not depend on the order of arrival: the earliest day, then the plainest address, then the least id.
with articles as (
    select position, article_id, page_key, day
    from catalog
    where is_current and reject_reason is null and page_key is not null and article_id = given_id
),

standing as (
    select page_key, first(article_id order by day, article_id <> page_key, article_id) as same_page_as
    from articles
    where page_key in (select page_key from articles where page_key <> article_id)
    group by page_key
)

select position, same_page_as from articles join standing using (page_key) where article_id <> same_page_as
