-- The lines of `answer`, worded so that they speak of a watchlist's subject, from the period's articles about it.
-- A state visit that stops at a firm is, for that firm, news of the stop. What an editor wrote is kept.
-- `answer` may have several periods of $length days. If $watchlist is null, each list gets its own lines.
with about as (
    select
        watchlist,
        day - ((day - $first) % $length)::int as period,
        story_id,
        article_id,
        mentions.headline,
        mentions.summary,
        in_title,
        is_reprint,
        published_at,
        count(*) over (partition by watchlist, story_id, day) as told_that_day,
        article_id in (select headline_id from story_days where day between $first and $last) as was_headline
    from mentions
    join articles using (article_id, day)
    where watchlist = coalesce($watchlist, watchlist) and is_about and tone = coalesce($tone, tone)
        and day between $first and $last
),

best as (
    select about.*, article_id is not distinct from headline_id as is_headline
    from about join answer using (period, story_id)
    qualify row_number() over (
        partition by watchlist, period, story_id
        order by
            in_title desc,
            -- Over more than a week, the line in `answer` is only that of the story's last day.
            is_headline and $length <= 7 desc,
            told_that_day desc,
            was_headline desc,
            is_reprint,
            about.summary is null,
            published_at desc,
            article_id
    ) = 1
),

subjects as (
    select watchlist, string_split(lower(coalesce(subject, '')), ', ') as words from watchlists
)

select
    watchlist,
    answer.* replace (
        if(is_edited or is_headline, answer.headline, best.headline) as headline,
        best.article_id as headline_id,
        case
            when is_edited then answer.summary
            when is_headline and list_bool_or([contains(lower(answer.summary), word) for word in words]) then answer.summary
            when is_headline then coalesce(best.summary, answer.summary)
            else best.summary
        end as summary
    )
from answer
join best using (period, story_id)
join subjects using (watchlist)
