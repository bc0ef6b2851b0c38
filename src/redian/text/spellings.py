"""One term for a Latin word that is written in several cases, such as MINI and mini."""

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from redian.text.vectors import Vectors


def with_one_spelling(vectors: Vectors) -> Vectors:
    """Each word takes the spelling that most rows use, so that a keyword reads as people write it."""
    matrix = vectors.matrix
    word = pc.dictionary_encode(pc.ascii_lower(vectors.terms)).indices.to_numpy()
    commonest_first = np.lexsort((-np.bincount(matrix.indices, minlength=len(word)), word))
    chosen = commonest_first[np.unique(word[commonest_first], return_index=True)[1]].astype(np.int32)
    merged = sparse.csr_matrix((matrix.data, chosen[word][matrix.indices], matrix.indptr), matrix.shape, copy=True)
    merged.sum_duplicates()
    return Vectors(merged, vectors.terms).used()
