-- Some weeks and each of their days, with what a briefing says of the period as a whole. It reads the published tables.
with own as (
    select
        period,
        date_trunc('week', days.day)::date as monday,
        if(period = 'day', days.day, monday) as first,
        days.*,
        (
            select list(source) from source_health
            where source_health.day = days.day and status in ('no links', 'unavailable', 'failed')
        ) as failed
    from days, (values ('day'), ('week')) as kinds(period)
    where list_contains($mondays, monday)
)

select
    period,
    first as day,
    sum(article_count)::int as article_count,
    -- A week is also partial until its last day is over, which only its ranking says.
    bool_or(is_partial)
        or (period = 'week' and first in (select week_start from hot_weekly where hot_weekly.is_partial)) as is_partial,
    string_agg(own.day || ' ' || status, ', ' order by own.day) filter (status not in ('ok', 'partial')) as bad_days,
    nullif(array_to_string(list_sort(list_distinct(flatten(list(coalesce(failed, []))))), ', '), '') as failed_sources
from own
group by period, first
