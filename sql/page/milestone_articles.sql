-- All the articles of each story of `listed` that has several, for reads/telling.py to make its report from.
select
    story_id,
    article_id,
    event_id,
    duplicate_group_id,
    day,
    published_at,
    time_is_known,
    is_reprint,
    may_speak,
    outlet_class,
    site,
    source,
    title,
    genre,
    scope,
    url
from articles semi join listed using (story_id)
qualify count(*) over (partition by story_id) > 1
order by story_id
