-- For a dry run: the lines and the ranking of the day or week that is under way, from the articles until then.
-- A line that has later articles loses its summary. If its headline may be from one of them, the earliest title stands in.
create or replace temp table {table} as
with own as (
    select if({days} = 7, date_trunc('week', day)::date, day) as period, *
    from published.articles
    where period = if({days} = 7, date_trunc('week', {today})::date, {today})
),

counted as (
    with articles as (select period as day, story_id, site as source, is_reprint, genre as kind from own where published_at <= {now})
    select * exclude (day), day as {column} from ({heat})
),

known as (
    select
        story_id,
        bool_or(published_at > {now}) as goes_on,
        list(article_id) filter (published_at > {now}) as later_ids,
        arg_min(struct_pack(title, article_id), (not may_speak, published_at, article_id)) filter (published_at <= {now}) as earliest
    from own
    group by story_id
),

lines as (
    select *, coalesce(list_contains(later_ids, headline_id), false) or (goes_on and worded_by = 'model') as is_too_late
    from published.{table} join known using (story_id)
)

select lines.* exclude (goes_on, later_ids, earliest, is_too_late) replace (
    counted.rank::int as rank,
    counted.heat as heat,
    counted.article_count as article_count,
    counted.original_count as original_count,
    counted.source_count::int as source_count,
    if(is_too_late, earliest.title, headline) as headline,
    if(is_too_late, earliest.article_id, headline_id) as headline_id,
    if(goes_on, null, summary) as summary,
    if(is_too_late, 'rules', worded_by) as worded_by,
    has_model_words and not is_too_late as has_model_words
)
from lines join counted using ({column}, story_id)
union all by name
from published.{table} where {column} between {today} - 7 and {today} - {days};

create or replace temp view {ranked} as
from (from published.{ranked} limit 0)
union all by name
select * exclude (is_edited), true as is_partial, 'partial' as status from temp.{table} where rank is not null;
