-- The latest of the stories that are about each watchlist's subject, a row for each day.
-- As in a ranking, a hidden story makes no row, and nor do articles that are mostly junk.
select
    watchlist,
    day,
    story_id,
    count(*) as article_count,
    count(*) filter (in_title) as title_count,
    count(*) filter (tone = 'negative' and not is_ordinary_move) as negative_count,
    first(evidence order by severity desc, is_reprint, published_at, article_id)
        filter (tone = 'negative' and not is_ordinary_move) as evidence
from mentions
join articles using (article_id, day)
semi join (select period as day, story_id from answer) using (day, story_id)
where $is_wanted and is_about and day between $first and $last and watchlist = coalesce($watchlist, watchlist)
group by watchlist, day, story_id
having 2 * count(*) filter (genre = 'junk') <= count(*)
qualify row_number() over (partition by watchlist order by day desc, title_count desc, article_count desc, story_id) <= $most
