-- What each source repeats across unrelated articles, by the end of each day.
-- `windows` lists for each day the numbers of its last few days' `articles`, which come with their clean sentences.
with sentences as (
    select number, source, story_id, unnest(sentences) as sentence, generate_subscripts(sentences, 1) as place
    from articles
),

parts as (
    select number, source, story_id, 'opener' as part, regexp_extract(sentence, $opener) as wording
    from sentences where place = 1
    union all select number, source, story_id, 'closer', regexp_extract(sentence, $closer) from sentences where place <= 2
    union all select number, source, story_id, 'title_prefix', regexp_extract(title, $title_prefix) from articles
    union all select number, source, story_id, 'title_suffix', regexp_extract(title, $title_suffix) from articles
),

forms as (
    select * replace (regexp_replace(wording, '[0-9]+', '0', 'g') as wording) from parts where wording <> ''
),

repeated as (
    select day, source, part, wording, count(distinct story_id) as stories
    from forms join windows using (number)
    group by all
    having stories >= 3
),

sources as (
    select day, source, count(distinct story_id) as all_stories from articles join windows using (number) group by all
),

-- Few sentences come three times in all, and only those can come three times in one window.
common_sentences as (
    from sentences where sentence <> '' qualify count(*) over (partition by source, sentence) >= 3
)

-- News has its stock phrases too, so a part of a sentence is furniture only if a good share of the stories have it.
select day, source, part, wording
from repeated join sources using (day, source)
where stories >= 0.2 * all_stories and not regexp_matches(wording, $never)
union all
select day, source, 'sentence', sentence
from common_sentences join windows using (number)
group by day, source, sentence
having count(distinct story_id) >= 3
order by all
