-- A watchlist's stories, described for a period in which the overall ranking may not have them.
with matching as (
    select story_id, first(title order by in_title desc, is_reprint, published_at desc, article_id) as title
    from mentions join articles using (article_id, day)
    where watchlist = $watchlist and day between $first and $last
    group by story_id
),

-- A headline that an editor wrote is no article's title, so it always stands.
headlined_at_another_time as (
    select story_id
    from stories semi join matching using (story_id) join articles using (story_id)
    where title = headline
    group by story_id
    having not bool_or(day between $first and $last)
)

select
    stories.* replace (if(story_id in (from headlined_at_another_time), title, headline) as headline),
    if(first_day >= $first, 'new', 'continuing') as trend,
    false as is_routine
from stories join matching using (story_id)
