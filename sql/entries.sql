-- One row for each title that was on a board between two instants.
select
    board,
    title,
    min(rank) as best_rank,
    min(seen_at) as first_seen,
    max(seen_at) as last_seen,
    min(min(board_name)) over (partition by board) as board_name  -- Imports may spell one name in several ways.
from (select board, board_name, unnest(sightings, recursive := true) from snapshots)
where seen_at >= $start and seen_at < $end
group by board, title
order by board, best_rank, title
