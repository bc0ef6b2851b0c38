-- One row for each keyword of each story, with the story's own columns beside it.
with listed as (
    select story_id, headline, first_day, last_day, article_count, string_split(keywords, ', ') as words
    from stories
    where keywords <> ''
)

select * exclude (words), unnest(words) as keyword, generate_subscripts(words, 1) as position
from listed
order by last_day, story_id, position
