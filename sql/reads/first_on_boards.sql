-- For each story of `answer` that was on a board, where it was first seen, and who came first.
-- A title may have been there for a day or two before any article made it a story's.
with own as (
    select coalesce(story_id, earlier_story_id) as story_id, * exclude (story_id) from board_entries
),

seen as (
    from own semi join answer using (story_id)
    union all by name
    select later.story_id, earlier.* exclude (story_id)
    from own as earlier
    join (from own semi join answer using (story_id)) as later
        on earlier.title = later.title and later.day - earlier.day between 1 and 2
    where earlier.story_id is null
),

press as (
    select
        story_id,
        min(published_at) filter (time_is_known) as first_published_at,
        min(day) filter (not time_is_known) as first_untimed_day
    from articles semi join answer using (story_id)
    group by story_id
)

select
    story_id,
    board_name,
    title,
    first_seen,
    case
        when first_published_at <= first_seen or first_untimed_day < day then 'press'
        when first_untimed_day = day then 'unknown'
        -- An archive that gives only the day has its entries at midnight, and at no other time.
        when timezone($zone, last_seen) = day and timezone($zone, first_published_at)::date = day then 'unknown'
        else 'public'
    end as who_was_first,
    first_published_at
from seen join press using (story_id)
qualify row_number() over (partition by story_id order by first_seen, best_rank, board, title) = 1
