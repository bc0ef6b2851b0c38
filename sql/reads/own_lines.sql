-- For each view, story and day (or week, if $is_week) of the articles in `answer`: the published line, and whether it
-- already speaks of the view's subject. If it does not, `speakers` has the articles to word another from.
--
-- Those are the articles with the subject in the title, if there are any, and a round-up only if there is nothing else.
-- If none of the subject's outlets may speak, the published line stays. So does one whose article an editor chose.
-- With $is_unedited, a day's line is taken as it would be without the corrections of that day.
with own as (
    select
        view, story_id, article_id, day, words, source, title, genre, published_at, duplicate_group_id, may_speak,
        if(may_speak, own_summary, null) as own_summary,
        coalesce(family, site) as family,
        if($is_week, date_trunc('week', day)::date, day) as period,
        4 * may_speak::int + 2 * (genre <> 'roundup')::int
            + coalesce(in_title, list_bool_or([contains(lower(title), word) for word in words]))::int as nearness
    from answer join articles using (article_id, day)
    left join (select unnest(string_split(sources, ', ')) as source, coalesce(family, name) as family from outlets) using (source)
),

marked as (
    select own.*, coalesce(originals.day, own.day) as original_day,
        nearness = max(nearness) over (partition by view, own.story_id, period) as is_nearest
    from own left join (select article_id, day from articles) as originals on originals.article_id = duplicate_group_id
),

grouped as (
    select
        view, story_id, period,
        count(*) as headline_count,
        max(nearness) as nearness,
        any_value(words) as words,
        list(article_id) as ids,
        list(
            struct_pack(article_id, source, family, may_speak, title, kind := genre, day, original_day, own_summary)
            order by published_at, article_id
        ) filter (is_nearest) as nearest
    from marked
    group by view, story_id, period
),

unedited as (
    select day as period, * exclude (day) from unedited_lines where $is_unedited
),

published as (
    select period, story_id, headline, headline_id, summary, is_edited, worded_by, has_model_words from unedited
    union all
    select day as period, story_id, headline, headline_id, summary, is_edited, worded_by, has_model_words
    from story_days where not $is_week and (day, story_id) not in (select (period, story_id) from unedited)
    union all
    select week_start, story_id, headline, headline_id, summary, is_edited, worded_by, has_model_words
    from story_weeks where $is_week
),

-- A model's sentence has a row for each article that it cites.
quoted as (
    select
        period, story_id,
        list(sentence order by position) as sentences,
        list(cited[1] order by position) as sentence_ids,
        flatten(list(cited)) as cited_ids
    from (
        select day as period, story_id, position, sentence, list(article_id order by article_id) as cited
        from summary_sentences
        where summary_sentences.period = if($is_week, 'week', 'day') and sentence is not null
        group by day, story_id, position, sentence
    )
    semi join grouped using (period, story_id)
    group by period, story_id
    -- The sentences of a summary that an editor has replaced are not published one by one.
    union all
    select period, story_id, [summary], [null], string_split(cited_ids, ' ')
    from unedited
    anti join (select day as period, story_id from summary_sentences as own where own.period = 'day') using (period, story_id)
    where summary is not null
)

select
    view, story_id, period as headline_day, headline_count, nearness, words, headline, headline_id, summary, is_edited,
    worded_by, has_model_words,
    coalesce(sentences, []) as sentences,
    coalesce(sentence_ids, []) as sentence_ids,
    [one.own_summary for one in nearest if one.article_id = headline_id][1] as own_summary,
    if(
        not nearest[1].may_speak
            or is_edited and (headline_id, headline) in (select (article_id, title) from articles)
            or headline_id in [one.article_id for one in nearest] and list_has_all(ids, coalesce(cited_ids, [])),
        null,
        nearest
    ) as speakers
from grouped
join published using (period, story_id)
left join quoted using (period, story_id)
order by view, story_id, period
