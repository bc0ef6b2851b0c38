-- Share of voice: each source's part of the articles on each week's ten hottest stories.
with hottest as (
    select distinct week_start, story_id from hot_weekly where rank <= 10
)
select week_start, source, round(count(*) / sum(count(*)) over (partition by week_start), 3) as share
from hottest join articles using (story_id)
where day between week_start and week_start + 6
group by week_start, source
order by week_start, share desc, source
