-- The top of each ranking that the lines of `answer` make, each with its verdict there.
-- A line that is folded away does not count towards the top, up to twice its length.
-- Before $recent, a category keeps only its leader and its stories of the overall top.
-- A line that an editor has pinned, or folded another into, is kept however far down it is.
-- `turn` orders the lines as reads/verdicts.py orders a briefing.
select
    $unit as unit, period, label as category, story_id, position, size, is_minor, repeats,
    {
        is_unpinned: not is_pinned,
        place: if(is_pinned or repeats is not null, position, min(position) over (partition by view, coalesce(repeats, story_id))),
        position: position
    } as turn
from answer
qualify rank <= $top or (judged_by = 'editor' and not is_minor and repeats is null) or (
    position <= 2 * $top
    and count(*) filter (not is_minor and repeats is null) over (
        partition by view order by position rows between unbounded preceding and 1 preceding
    ) < if(label is null or period >= $recent, $top, 1)
)
