-- All the articles of each story of `listed` that has several, for algorithms/milestones to choose among.
select
    story_id,
    article_id,
    event_id,
    duplicate_group_id,
    day,
    published_at,
    time_is_known,
    if(time_is_known, strftime(published_at at time zone $zone, '%H:%M'), null) as clock,
    site,
    source,
    title,
    genre,
    url
from articles semi join listed using (story_id)
qualify count(*) over (partition by story_id) > 1
order by story_id
