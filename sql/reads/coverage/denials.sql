-- For each article of $ids, the first later title of its story that tells of a denial, even one after the period.
select told.article_id, later.title, later.day
from (from articles where list_contains($ids::text[], article_id)) as told
join articles as later using (story_id)
where regexp_matches(later.title, $denies) and not regexp_matches(told.title, $denies)
    and (later.published_at >= told.published_at or later.day = told.day)
qualify 1 = row_number() over (partition by told.article_id order by later.published_at, later.article_id)
