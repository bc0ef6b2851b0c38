-- The top of each ranking that the lines of `answer` make, each with its verdict there.
-- Before $recent, a category keeps only its leader and its stories of the overall top.
select $unit as unit, period, label as category, story_id, position, size, is_minor, repeats
from answer
where position <= if(label is null or period >= $recent, $top, 1) or rank <= $top
