-- For each line of `badged`, the highest place of an entry on its own news. A line has its `story_id`, its words
-- (`headline`, `headline_id` and `summary`), the `first` and `last` days of its period, and `line`, which is its key.
--
-- A large story has many turns, so it is not enough that an article of the story reports the entry in that period.
-- The headline must have most of the entry's characters, of which fewer are asked within the headline's own event.
-- Or else the line's words must have most of its pairs of characters.
with entries as (
    select
        line, board, board_name, best_rank, lower(headline) as heading, lower(concat(headline, summary)) as words,
        reporting.event_id = head.event_id or reporting.duplicate_group_id = head.duplicate_group_id as is_of_event,
        regexp_extract_all(lower(entry.title), '[\pL\pN]') as characters
    from badged
    join board_entries as entry
        on badged.story_id = coalesce(entry.story_id, earlier_story_id) and entry.day between first and last
    join articles as reporting on reporting.article_id = entry.article_id and reporting.day >= first
    left join articles as head on head.article_id = headline_id
)

select line, first(board_name order by best_rank, board) as board_name, min(best_rank) as board_rank
from entries
where list_avg([contains(heading, one)::int for one in list_distinct(characters)]) >= if(is_of_event, 0.5, 0.7)
    or list_avg([contains(words, characters[n] || characters[n + 1])::int for n in range(1, len(characters))]) >= 0.6
group by line
