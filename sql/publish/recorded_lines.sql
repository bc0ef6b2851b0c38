-- The ranked lines of some weeks and their days, with all that a briefing says of them. It reads the published tables.
with lines as (
    select 'day' as period, 1 as length, *
    from hot_daily
    where day between $first_day and $last_day and list_contains($mondays, date_trunc('week', day)::date)
    union all by name
    select 'week' as period, 7 as length, week_start as day, * exclude (week_start)
    from hot_weekly
    where list_contains($mondays, week_start)
),

members as (
    select
        struct_pack(period, day := lines.day, story_id) as line,
        article_id, articles.day, source, site, published_at, time_is_known, is_reprint, duplicate_group_id,
        if(may_speak, url, null) as url,
        event_id, genre, headline_id, true as passes, article_id is not distinct from headline_id as gives_headline,
        bool_or(gives_headline) over (partition by period, lines.day, story_id, duplicate_group_id) as copies_headline
    from lines join (from articles where day between $first_day and $last_day) as articles using (story_id)
    where articles.day - lines.day between 0 and length - 1
),

-- The link is chosen as in reads/linked_article.sql.
linked as (
    select
        unnest(line),
        first(url order by url is null, gives_headline desc, copies_headline desc, is_reprint, published_at desc, article_id) as url,
        string_agg(article_id, ' ' order by article_id) as article_ids
    from members
    group by line
),

firsts as (
    select
        line.period as period, line.day as day, line.story_id as story_id,
        source as first_source, found.day as first_day, if(time_is_known, published_at, null) as first_published_at
    from ({first_articles}) as found
),

badged as (
    select struct_pack(period, day, story_id) as line, story_id, headline, headline_id, summary, day as first, day + length - 1 as last
    from lines
),

searched as (
    select unnest(line), board_name, board_rank from ({best_entries})
)

select
    period, day, story_id, rank, headline, summary, keywords, category, heat,
    article_count, original_count, source_count, trend, is_routine,
    url, first_source, first_day, first_published_at,
    if(began < day, began, null) as since,
    board_name, board_rank, article_ids, is_minor, repeats, worded_by, has_model_words, is_pinned
from lines
join linked using (period, day, story_id)
join firsts using (period, day, story_id)
join (select story_id, first_day as began from stories) using (story_id)
left join searched using (period, day, story_id)
