-- The people and organisations in the articles of `answer`, other than the watchlist's own subject.
-- A name that is in one story and never main is too often a stray word or part of a list, and is left out.
with subject as (
    select lower(unnest(string_split(subject, ', '))) as word from watchlists where watchlist = $watchlist
)

select
    name,
    kind,
    count(*) as article_count,
    count(distinct story_id) as story_count,
    count(*) filter (tone = 'negative') as negative_count
from answer
join (from article_names where day between $first and $last) using (article_id, day)
where not exists (from subject where starts_with(lower(name), word))
group by name, kind
having bool_or(is_main) or story_count > 1
order by article_count desc, story_count desc, name, kind
