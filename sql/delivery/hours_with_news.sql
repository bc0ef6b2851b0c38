-- For a dry run: the hours, counted from $start, that brought an article or a board's entry which a subscription may tell.
with times as (
    select published_at as seen
    from articles
    where ($watchlist::text is null or article_id in (select article_id from mentions where {counts}))
        and (not $is_breaking or time_is_known and genre = 'news')
    union all
    select first_seen
    from board_entries join board_mentions using (board, day, title)
    where watchlist = $watchlist and $has_boards and not $is_breaking
)

select distinct floor((epoch(seen) - epoch($start::timestamptz)) / 3600)::int as hour
from times
where seen >= $start
order by hour
