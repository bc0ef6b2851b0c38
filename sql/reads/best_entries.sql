-- For each story that was on a board in a period, its highest place.
select coalesce(story_id, earlier_story_id) as story_id, first(board_name order by best_rank, board) as board_name, min(best_rank) as board_rank
from board_entries
where day between $first and $last and coalesce(story_id, earlier_story_id) is not null
group by 1
