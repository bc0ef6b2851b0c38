-- The IDF of each term of `prior`, over the days in `frequencies`. It is log(N / (df + 1)), and never negative.
-- The prior adds $prior_articles imagined articles, each of which holds a term with probability exp(-idf).
with summed as (
    select term, prior.idf as prior_idf, sum(document_frequency)::bigint as document_frequency
    from frequencies join prior using (term)
    group by all
)

select
    term,
    document_frequency,
    greatest(
        ln(($articles + $prior_articles) / (document_frequency + $prior_articles * exp(-prior_idf) + 1)), 0
    )::float as idf
from summed
order by term
