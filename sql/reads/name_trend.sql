-- The daily counts of one person or organisation. The articles of hidden stories are left out.
with counted as (
    select
        day,
        count(distinct article_id)::int as articles,
        (count(distinct article_id) filter (is_main))::int as about
    from article_names join articles using (article_id, day)
    where name = $name and day between $first and $last and story_id not in (select story_id from stories where is_hidden)
    group by day
)

select
    $name as name,
    day,
    coalesce(articles, 0) as article_count,
    coalesce(about, 0) as about_count,
    round(coalesce(articles, 0) / days.article_count, 6) as share
from days left join counted using (day)
where day between $first and $last and days.article_count > 0
order by day
