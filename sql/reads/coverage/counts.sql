-- The counts of the articles of `answer` for each value of one column, the largest first.
select
    {column},
    min(day) as first_day,
    count(*) as article_count,
    count(*) filter (not is_reprint) as original_count,
    count(distinct site) as outlet_count,
    count(*) filter (tone = 'negative') as negative_count,
    count(*) filter (tone = 'neutral') as neutral_count,
    count(*) filter (tone = 'positive') as positive_count,
    count(*) filter (is_ordinary_move) as move_count
from answer
group by {column}
order by article_count desc, original_count desc, {column}
