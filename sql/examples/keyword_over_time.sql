-- A word over time. It is a share of each day's articles, so adding sources makes no trend. Run it in the home's folder.
-- It reads the full text, because article_keywords has only each article's ten most telling words.
select
    day,
    count(*) filter (contains(title, '大桥') or contains(text, '大桥')) as mentions,
    round(mentions / count(*), 3) as share
from articles join read_parquet('published/article_texts/*.parquet') using (article_id, day)
group by day
order by day
