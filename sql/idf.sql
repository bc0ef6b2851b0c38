-- The IDF of each term, from how many of a window's articles have it. It is log(N / (df + 1)), and never negative.
-- The prior adds $prior_articles imagined articles, each of which holds a term with probability exp(-prior_idf).
select
    document_frequency,
    greatest(
        ln((articles + $prior_articles) / (document_frequency + $prior_articles * exp(-prior_idf) + 1)), 0
    )::float as idf
from counts
