-- log(N / (df + 1)), never negative, over the days in `frequencies`.
-- The prior adds $prior_articles imagined articles, each of which holds a term with probability exp(-idf).
with summed as (
    select term, sum(document_frequency) as document_frequency from frequencies group by term
)

select
    term,
    document_frequency::bigint as document_frequency,
    greatest(
        ln(($articles + $prior_articles) / (document_frequency + $prior_articles * exp(-coalesce(prior.idf, $unknown_idf)) + 1)),
        0
    )::float as idf
from summed left join prior using (term)
order by term
