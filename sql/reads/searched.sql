-- What the boards had in each period of $length days: a row for each story, and one for each subject that has none.
-- Entries in other words are one subject if they have one group_title. One of them may have found the story for all.
with entries as (
    select
        * exclude (story_id),
        day - ((day - $first) % $length)::int as period,
        coalesce(story_id, earlier_story_id) as own_story_id
    from board_entries
    where day between $first and $last
),

subjects as (
    select *, if(own_story_id is null, group_title, null) as subject
    from entries
    qualify own_story_id is not null or count(own_story_id) over (partition by period, group_title) = 0
),

places as (
    select
        period, own_story_id, subject,
        min(board_name) as board_name,
        min(best_rank) as best_rank,
        first(title order by best_rank, title) as title,
        min(first_seen) as first_seen,
        max(last_seen) as last_seen
    from subjects
    where $watchlist::text is null or (board, day, title) in (select (board, day, title) from board_mentions where watchlist = $watchlist)
    group by period, own_story_id, subject, board
)

select
    period,
    first(title order by best_rank, board_name) as title,
    own_story_id as story_id,
    count(*)::int as board_count,
    min(best_rank) as best_rank,
    list(board_name order by best_rank, board_name) as board_names,
    list(best_rank order by best_rank, board_name) as board_ranks,
    min(first_seen) as first_seen,
    max(last_seen) as last_seen
from places
where own_story_id is null or own_story_id not in (select story_id from stories where is_hidden)
group by period, own_story_id, subject
-- With a watchlist, or with only one board, there is nothing to wait for.
having own_story_id is not null or board_count > 1 or $watchlist::text is not null
    or period in (select period from entries group by period having count(distinct board) = 1)
order by period, board_count desc, best_rank, title
