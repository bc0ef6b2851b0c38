-- A keyword over time, as a share of each day's articles, so that more sources are no trend.
select day, count(article_id) as articles, round(count(article_id) / nullif(any_value(article_count), 0), 3) as share
from days left join (select * from article_keywords where keyword = '大桥') using (day)
group by day
order by day
