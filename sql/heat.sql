-- The heat of each story in each day or week, and its place by heat. `day` is the period's first.
--
-- Each source gives a story up to 5 points: 1 for its first original, and less for each further one.
-- A reprint counts as half an original. So no flood from one site reaches ten sites' reports, or even their reprints.
-- Only news earns its points in full. Series and round-ups earn a fifth, and so does all of a story that is mostly
-- those. Junk earns nothing, and a story that is mostly junk has no place.
with by_source as (
    select
        day,
        story_id,
        count(*) as copies,
        count(*) filter (not is_reprint) as originals,
        count(*) filter (kind = 'news') as news,
        count(*) filter (kind = 'junk') as junk,
        coalesce(sum(if(is_reprint, 0.5, 1)) filter (kind <> 'junk'), 0) as reports,
        coalesce(sum(if(is_reprint, 0.5, 1)) filter (kind = 'news'), 0) as news_reports,
        -- Decimals sum alike in any order.
        (5 * reports / (reports + 4))::decimal(18, 6) as points,
        (5 * news_reports / (news_reports + 4))::decimal(18, 6) as news_points
    from articles
    group by day, story_id, source
),

by_story as (
    select
        day,
        story_id,
        sum(copies)::int as article_count,
        sum(originals)::int as original_count,
        count(*) as source_count,
        sum(news) * 2 < article_count as is_routine,
        sum(junk) * 2 > article_count as is_junk,
        round(if(is_junk, 0, 0.2 * sum(points) + if(is_routine, 0, 0.8 * sum(news_points))), 3)::double as heat
    from by_source
    group by day, story_id
)

select
    if(is_junk, null, row_number() over by_heat) as rank,
    * exclude (is_junk)
from by_story
window by_heat as (partition by day order by heat desc, article_count desc, original_count desc, story_id)
