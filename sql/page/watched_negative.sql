-- Each watchlist's negative articles, the gravest first. Of equally grave stories, the one that more outlets carried
-- leads. An ordinary move of the share price is no bad news, and hidden stories are left out.
with bad as (
    select
        watchlist, article_id, story_id, day, published_at, source, title, url, is_about, tone, concern, severity,
        is_corrected, nullif(evidence, title) as words,
        count(distinct site) over (partition by watchlist, story_id) as reach
    from mentions
    join articles using (article_id, day)
    anti join (select story_id from stories where is_hidden) using (story_id)
    where watchlist = coalesce($watchlist, watchlist) and day between $first and $last
        and tone = 'negative' and not is_ordinary_move
)

select
    * exclude (published_at, reach),
    row_number() over (
        partition by watchlist order by severity desc, reach desc, story_id, day desc, published_at desc, article_id
    ) as place
from bad
order by watchlist, place
