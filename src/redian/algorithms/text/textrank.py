"""TextRank: a word weighs as much as the words that stand near it."""

import numpy as np
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.terms import Tokens

_WINDOW = 5
_DAMPING = 0.85
_ITERATIONS = 20


def textrank(tokens: Tokens) -> Matrix:
    """Return the TextRank of each term in each article.

    All the articles are ranked at once, as the parts of one graph with a node for each article and term.
    """
    width = len(tokens.vocabulary)
    keys, node = np.unique(tokens.article * width + tokens.token, return_inverse=True)
    near = [(gap, np.flatnonzero(tokens.article[gap:] == tokens.article[:-gap])) for gap in range(1, _WINDOW)]
    left = np.concatenate([node[starts] for _, starts in near])
    right = np.concatenate([node[starts + gap] for gap, starts in near])
    graph = scipy.sparse.csr_matrix(((left != right).astype(float), (left, right)), (len(keys), len(keys)))
    graph += graph.T
    degree = np.maximum(graph @ np.ones(len(keys)), 1)
    rank = np.ones(len(keys))
    for _ in range(_ITERATIONS):
        rank = 1 - _DAMPING + _DAMPING * (graph @ (rank / degree))
    return scipy.sparse.csr_matrix((rank.astype(np.float32), np.divmod(keys, width)), (tokens.articles, width))
