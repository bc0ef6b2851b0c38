-- For each article of `answer` in $ids, the first title of its story that tells of a denial, even after the period.
-- A denial from an earlier day may have been overtaken, so it counts only against what calls itself a rumour.
select told.article_id, other.title, other.day
from (from answer where list_contains($ids::text[], article_id)) as told
join articles as other using (story_id)
where regexp_matches(other.title, $denies) and not regexp_matches(told.title, $denies)
    and (other.day >= told.day or regexp_matches(concat(told.title, told.evidence), $rumour))
qualify 1 = row_number() over (partition by told.article_id order by other.published_at, other.article_id)
