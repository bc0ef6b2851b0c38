-- The articles that a filter's views are worded from, as own_lines.sql reads them. A view is a period of $length days.
-- `words` name the subject. The empty word, which any text has, stands for a subject that need not be named.
select
    (day - ((day - $first) % $length)::int)::text as view,
    article_id,
    day,
    in_title,
    summary as own_summary,
    string_split(lower(coalesce(subject, $name, '')), ', ') as words
from articles
left join (from mentions join watchlists using (watchlist) where watchlist = $watchlist) using (article_id, day)
where day between $first and $last and {condition}
