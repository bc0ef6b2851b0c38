-- For each story of `listed`, the sentences of the day's line that its summary was made from, with their articles.
-- A summary with nothing to link to is left out, because the page already holds it as text.
select
    story_id,
    headline_day,
    summary,
    list(sentence order by position) as sentences,
    list([source, url] order by position) as origins
from stories
semi join listed using (story_id)
join (
    select day as headline_day, story_id, position, sentence, min(article_id) as article_id
    from summary_sentences where period = 'day' group by all
) using (story_id, headline_day)
join (select article_id, source, if(may_speak, url, null) as url from articles semi join listed using (story_id)) using (article_id)
where summary is not null
group by all
having count(url) > 0
order by story_id
