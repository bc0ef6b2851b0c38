-- The stories that have been about a watchlist's subject since a day, each with all such articles, in time order.
-- An article `counts` if the subscription asks for its kind of news. It `may_lead` if it passes the other filters.
with own as (
    select
        articles.*,
        in_title, evidence, headline, summary, judged_by, subject,
        ({counts}) is true as counts,
        ({passes}) is true as may_lead,
        if(counts or not is_ordinary_move, concern, null) as concern,
        if(counts or not is_ordinary_move, severity, null) as severity
    from mentions join articles using (article_id, day) join watchlists using (watchlist)
    where watchlist = $watchlist and is_about and day <= $last
    qualify max(day) filter (counts) over (partition by story_id) >= $since
),

-- Only bad news is compared by its keywords.
worded as (
    select article_id, list(keyword) as keywords
    from article_keywords
    where day between $since and $last and article_id in (select article_id from own where severity is not null)
    group by article_id
)

select * replace (coalesce(subject, '') as subject)
from own left join worded using (article_id)
order by published_at, article_id
