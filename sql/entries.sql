-- One row for each title that was on a board between two instants.
select
    board,
    title,
    min(rank) as best_rank,
    min(seen_at) as first_seen,
    max(seen_at) as last_seen,
    coalesce(nullif(board_name, ''), board) as board_name
from (select board, board_name, unnest(sightings, recursive := true) from snapshots)
where seen_at >= $start and seen_at < $end
group by all
order by board, best_rank, title
