-- Some weeks of each watchlist's daily counts. A surge is judged by shares, so that adding sources causes none.
with counted as (
    select
        watchlist,
        day,
        all_articles,
        count(in_title) as article_count,
        count(*) filter (in_title) as title_count,
        count(*) filter (is_about) as about_count,
        count(*) filter (tone = 'negative') as negative_count,
        count(*) filter (tone = 'positive') as positive_count
    from watchlists cross join days left join mentions using (watchlist, day)
    group by all
),

compared as (
    select
        *,
        sum(article_count) over earlier / sum(all_articles) over earlier as usual,
        sum(about_count) over earlier / sum(all_articles) over earlier as usual_about
    from counted
    window earlier as (
        partition by watchlist order by day range between to_days($usual_days) preceding and interval 1 day preceding
    )
)

select
    *,
    round(article_count / all_articles, 6) as share,
    round(usual, 6) as usual_share,
    usual * all_articles as expected,
    -- Counts of rare things vary by about their square root.
    expected is not null and article_count >= greatest(5, 2 * expected, expected + 3 * sqrt(expected)) as is_surge,
    usual_about * all_articles as expected_about,
    expected is not null and about_count >= greatest(5, 2 * expected_about, expected_about + 3 * sqrt(expected_about))
        as is_about_surge
from compared
where list_contains($mondays, date_trunc('week', day)::date)
order by day, watchlist
