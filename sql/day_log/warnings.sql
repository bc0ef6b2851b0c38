-- What looks wrong in the last week of the edition: each fault of a source on its latest day, and the findings.
with lately as (
    from days where day > (select max(day) from days) - 7
),

drifting as (
    select day, source, status, message
    from source_health semi join lately using (day)
    where list_contains($drift, status)
)

select day, format('{} needs its rule checked: {}', source, coalesce(message, status)) as warning
from drifting
qualify day = max(day) over (partition by source, status, regexp_replace(message, '[0-9]+', '', 'g'))
union all
select day, findings
from lately
where findings is not null
    and not exists (from drifting where drifting.day = lately.day and contains(message, findings))
order by all
