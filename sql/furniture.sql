-- What each source repeats across unrelated articles. `articles` has the last few days, with their clean sentences.
with sentences as (
    select source, story_id, article_id, unnest(sentences) as sentence, generate_subscripts(sentences, 1) as place
    from articles
),

parts as (
    select source, story_id, 'opener' as part, regexp_extract(sentence, $opener) as wording from sentences where place = 1
    union all select source, story_id, 'closer', regexp_extract(sentence, $closer) from sentences where place <= 2
    union all select source, story_id, 'title_prefix', regexp_extract(title, $title_prefix) from articles
    union all select source, story_id, 'title_suffix', regexp_extract(title, $title_suffix) from articles
),

repeated as (
    select source, part, regexp_replace(wording, '[0-9]+', '0', 'g') as wording, count(distinct story_id) as stories
    from parts
    where wording <> ''
    group by all
    having stories >= 3
),

sources as (
    select source, count(distinct story_id) as all_stories from articles group by source
)

-- News has its stock phrases too, so a part of a sentence is furniture only if a good share of the stories have it.
select source, part, wording
from repeated join sources using (source)
where stories >= 0.2 * all_stories and not regexp_matches(wording, $never)
union all
select source, 'sentence', sentence
from sentences
where sentence <> ''
group by source, sentence
having count(distinct story_id) >= 3
order by all
