-- One row per source and day, with the signs that a rule has drifted away from its site.
-- A norm is the median of the source's working days among the 14 before, so a later day never changes a row.
-- A mistake in a layout changes the whole history, norms included, so a rule that has layouts is also judged by itself.
with crawled as (
    -- The crawl that speaks for the day: one that worked after the day's end, else the latest that had a list to read.
    select source, day, status, message, day_was_over, max(links_found) over (partition by source, day) as links_found
    from crawls
    qualify row_number() over (
        partition by source, day
        order by status = 'ok' and day_was_over desc, status in ('no history', 'slow'), finished_at desc
    ) = 1
),

counted as (
    select
        source,
        crawl_day as day,
        count(*) filter (reject_stage is distinct from 'crawl') as fetched,
        count(*) filter (reject_reason is null and extractor = 'rule') as by_rule,
        count(*) filter (reject_reason is null and extractor <> 'rule') as by_fallback,
        count(reject_reason) as rejected,
        -- Old links and takedowns say nothing about the rule, and nor does what a host forbids or puts off.
        count(*) filter (
            reject_reason not in ('too old', 'taken down', 'copy of a taken-down article', 'forbidden by robots.txt')
            and not starts_with(reject_reason, 'left to a later crawl')
        ) as faulty
    from outcomes
    group by all
),

misses as (
    select
        source,
        crawl_day as day,
        field,
        count(*) filter (list_contains(missed_fields, field)) as missed,
        count(*) as by_rule,
        sum(missed) over lately as missed_lately,
        sum(by_rule) over lately as by_rule_lately
    from outcomes, unnest(['title', 'published_at', 'source', 'author']) as fields(field)
    where reject_reason is null and extractor = 'rule'
    group by source, crawl_day, field
    window lately as (partition by source, field order by crawl_day range interval 14 days preceding)
),

times as (
    select source, crawl_day as day, published_at, clock, reject_reason, count(*) over (partition by source, crawl_day) as total
    from outcomes
    where published_at is not null and coalesce(reject_reason, 'too old') = 'too old'
),

field_faults as (
    -- Every article has a title and a time, but many have no author and credit nobody.
    select source, day, format('the selector for {} missed on {} of {} articles', field, missed, by_rule) as fault
    from misses
    where (missed_lately >= 3 and missed_lately = by_rule_lately)
        or (field in ('title', 'published_at') and missed >= 3 and missed > by_rule / 2)
    union all
    -- A newspaper gives all its articles one day, which is a fault only if that day is long past.
    select source, day, format('{} of {} articles have the same time', count(*), total)
    from times
    where clock is not null or reject_reason = 'too old'
    group by source, day, published_at, clock, total
    having count(*) >= 5 and count(*) >= 0.8 * total
    -- It may also stamp each issue with one hour, which shows once a later day has that hour too.
    qualify bool_or(reject_reason = 'too old') or published_at = min(published_at) over (partition by source, clock)
    union all
    select source, batch::date, message from findings where source is not null
),

fields as (
    select source, day, string_agg(fault, '; ' order by fault) as field_faults from field_faults group by all
),

joined as (
    select
        crawled.*,
        field_faults,
        coalesce(fetched, 0) as fetched,
        coalesce(by_rule, 0) as by_rule,
        coalesce(by_fallback, 0) as by_fallback,
        coalesce(rejected, 0) as rejected,
        coalesce(faulty, 0) as faulty,
        coalesce(by_rule + by_fallback, 0) as articles
    from crawled left join counted using (source, day) left join fields using (source, day)
),

shares as (
    select
        *,
        by_fallback / nullif(articles, 0) as fallback_share,
        faulty / nullif(articles + faulty, 0) as reject_share
    from joined
),

norms as (
    select
        *,
        count(*) filter (status = 'ok') over earlier as earlier_days,
        coalesce(sum(by_rule) over earlier, 0) as earlier_by_rule,
        median(articles) filter (status = 'ok') over earlier as usual_articles,
        median(fallback_share) filter (status = 'ok') over earlier as usual_fallback_share,
        median(reject_share) filter (status = 'ok') over earlier as usual_reject_share
    from shares
    window earlier as (
        partition by source order by day range between interval 14 days preceding and interval 1 day preceding
    )
),

judged as (
    select
        *,
        case
            when status <> 'ok' then status
            when faulty >= 3 and reject_share >= least(coalesce(usual_reject_share, 0.2) + 0.3, 0.8) then 'many rejects'
            when by_fallback >= 3 and fallback_share >= usual_fallback_share + 0.3 then 'many fallbacks'
            when list_contains($with_layouts::text[], source) and fallback_share > 0.5
                and (by_fallback >= 3 or by_rule + earlier_by_rule = 0) then 'many fallbacks'
            when field_faults is not null then 'bad fields'
            when day_was_over and earlier_days >= 3 and usual_articles >= 10 and articles < usual_articles / 4
                then 'low volume'
            else 'ok'
        end as verdict
    from norms
)

select
    source,
    day,
    verdict as status,
    links_found,
    fetched,
    by_rule as extracted_by_rule,
    by_fallback as extracted_by_fallback,
    rejected,
    usual_articles,
    case
        when verdict = 'many fallbacks' then format(
            'no layout of the rule {0}.yaml matched {1} of {2} articles; see `redian sources check {0}`',
            source, by_fallback, articles
        )
        when verdict = 'bad fields' then format('{}; see `redian sources check {}`', field_faults, source)
        else message
    end as message
from judged
order by day, source
