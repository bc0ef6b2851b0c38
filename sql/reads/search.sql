-- The articles of `chosen` that are among `matches`, each with its story's headline.
with found as (
    from matches join chosen using (article_id)
),

-- Within a range of days, a story has the headline of the day with most matches, so later news cannot change it.
best_days as (
    select story_id, day
    from found
    where $is_range
    group by story_id, day
    qualify row_number() over (partition by story_id order by count(*) desc, day desc) = 1
),

headlines as (
    select story_id, headline, has_model_words from story_days semi join best_days using (story_id, day)
    union all
    select story_id, headline, false from stories where not $is_range
)

select
    article_id,
    external_id,
    day,
    published_at,
    time_is_known,
    source,
    title,
    url,
    is_reprint,
    in_title,
    if($with_texts, snippet, '') as snippet,
    story_id,
    headline,
    has_model_words
from found
join headlines using (story_id)
-- Titles count first, or a series of market reports that name a firm in passing would lead its news.
order by
    count(*) filter (in_title) over (partition by story_id) desc,
    count(*) over (partition by story_id) desc,
    story_id,
    day,
    not time_is_known,
    published_at,
    article_id
