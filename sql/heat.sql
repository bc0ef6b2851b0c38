-- The heat of each story in a day or a week.
--
-- Each source gives a story up to 5 points: 1 for its first original, and less for each further one.
-- A reprint counts as half an original. So no flood from one site reaches ten sites' reports, or even their reprints.
-- A routine story keeps a fifth of its heat.
with by_source as (
    select
        story_id,
        count(*) as copies,
        count(*) filter (not is_reprint) as originals,
        count(*) filter (is_routine) as routine_titles,
        (copies + originals) / 2 as reports,
        (5 * reports / (reports + 4))::decimal(18, 6) as points  -- Decimals sum alike in any order.
    from articles
    group by story_id, source
),

by_story as (
    select
        story_id,
        sum(copies)::int as article_count,
        sum(originals)::int as original_count,
        count(*) as source_count,
        sum(routine_titles) * 2 > article_count as is_routine,
        round(sum(points) * if(is_routine, 0.2, 1), 3)::double as heat
    from by_source
    group by story_id
)

select row_number() over (order by heat desc, article_count desc, original_count desc, story_id) as rank, *
from by_story
order by rank
limit $top
