-- The top of each ranking that the lines of `answer` make, each with its verdict there.
-- A line that is folded away does not count towards the top, up to twice its length.
-- Before $recent, a category keeps only its leader and its stories of the overall top.
select $unit as unit, period, label as category, story_id, position, size, is_minor, repeats
from answer
qualify rank <= $top or (
    position <= 2 * $top
    and count(*) filter (not is_minor and repeats is null) over (
        partition by view order by position rows between unbounded preceding and 1 preceding
    ) < if(label is null or period >= $recent, $top, 1)
)
