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
        period, lines.day, story_id, article_id, source, site, published_at, time_is_known, is_reprint,
        if(may_speak, url, null) as url,
        duplicate_group_id, articles.day as article_day, article_id is not distinct from headline_id as gives_headline,
        bool_or(gives_headline) over (partition by period, lines.day, story_id, duplicate_group_id) as copies_headline
    from lines join (from articles where day between $first_day and $last_day) as articles using (story_id)
    where articles.day - lines.day between 0 and length - 1
),

-- The link is chosen as in reads/linked_article.sql.
linked as (
    select
        period, day, story_id,
        first(url order by url is null, gives_headline desc, copies_headline desc, is_reprint, published_at desc, article_id) as url,
        string_agg(article_id, ' ' order by article_id) as article_ids
    from members
    group by period, day, story_id
),

-- The first article is chosen as in reads/first_in_period.sql.
contenders as (
    select own.*
    from members as own
    left join members as original
        on (original.period, original.day, original.story_id) = (own.period, own.day, own.story_id)
        and original.article_id = own.duplicate_group_id
    qualify rank() over (partition by own.period, own.day, own.story_id order by original.article_id is null, own.article_day) = 1
),

firsts as (
    select
        period, day, story_id,
        if(time_is_known or min(site) over line = max(site) over line, source, null) as first_source,
        article_day as first_day,
        if(time_is_known, published_at, null) as first_published_at
    from contenders
    window line as (partition by period, day, story_id)
    qualify row_number() over (line order by not time_is_known, published_at, article_id) = 1
),

-- The board is chosen as in reads/best_entries.sql.
searched as (
    select
        period, lines.day, lines.story_id,
        first(board_name order by best_rank, board) as board_name,
        min(best_rank) as board_rank
    from lines join board_entries as entries on lines.story_id = coalesce(entries.story_id, earlier_story_id)
    where entries.day - lines.day between 0 and length - 1
    group by period, lines.day, lines.story_id
)

select
    period, day, story_id, rank, headline, summary, keywords, category, heat,
    article_count, original_count, source_count, trend, is_routine,
    url, first_source, first_day, first_published_at,
    if(began < day, began, null) as since,
    board_name, board_rank, article_ids
from lines
join linked using (period, day, story_id)
join firsts using (period, day, story_id)
join (select story_id, first_day as began from stories) using (story_id)
left join searched using (period, day, story_id)
