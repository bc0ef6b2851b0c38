-- One week and each of its days, with what a briefing says of the period as a whole. It reads the published tables.
with own as (
    select
        period,
        if(period = 'day', days.day, $monday) as first,
        days.*,
        (
            select list(source) from source_health
            where source_health.day = days.day and status in ('no links', 'unavailable', 'failed')
        ) as failed
    from days, (values ('day'), ('week')) as kinds(period)
    where days.day between $monday and $monday + 6
)

select
    period,
    first as day,
    sum(article_count)::int as article_count,
    -- A week is also partial until its last day is over, which only its ranking says.
    bool_or(is_partial)
        or (period = 'week' and exists (from hot_weekly where week_start = $monday and hot_weekly.is_partial)) as is_partial,
    string_agg(own.day || ' ' || status, ', ' order by own.day) filter (status not in ('ok', 'partial')) as bad_days,
    nullif(array_to_string(list_sort(list_distinct(flatten(list(coalesce(failed, []))))), ', '), '') as failed_sources
from own
group by period, first
