-- The articles of each province, and those about each name, in the days of `reaches`. Hidden stories are left out.
-- The names are the $most of each reach, or else the one in $only_name, which then stands alone.
with visible as (
    select article_id, day, story_id
    from articles
    where day between $first and $last and story_id not in (select story_id from stories where is_hidden)
),

named as (
    select distinct name as subject, visible.*
    from article_names join visible using (article_id, day)
    where is_main and name = coalesce($only_name, name)
),

leading_names as (
    select subject
    from named join reaches on day >= since
    group by reach, subject
    qualify row_number() over (partition by reach order by count(*) desc, subject) <= $most
)

select 'name' as facet, * from named where subject in (from leading_names)
union all
select distinct 'province', province, visible.*
from article_places join visible using (article_id, day)
where province is not null and $only_name is null
