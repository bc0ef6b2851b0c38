-- The articles of the rows of `watched`, as reads/own_lines.sql reads them. Each watchlist is a view.
select
    watchlist as view, article_id, day, in_title, summary as own_summary,
    string_split(lower(coalesce(subject, '')), ', ') as words
from mentions
join articles using (article_id, day)
join watchlists using (watchlist)
semi join watched using (watchlist, day, story_id)
where is_about
