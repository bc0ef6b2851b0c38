-- The sites that carried the articles of `answer`, the most active first.
select
    site,
    count(*) as article_count,
    count(*) filter (not is_reprint) as original_count,
    count(*) filter (tone = 'negative') as negative_count,
    count(*) filter (tone = 'neutral') as neutral_count,
    count(*) filter (tone = 'positive') as positive_count
from answer
group by site
order by article_count desc, original_count desc, site
