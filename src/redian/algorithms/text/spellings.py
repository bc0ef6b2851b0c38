"""One term for a Latin word that is written in several cases, such as MINI and mini."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.core.arrays import Ints


def one_spelling(spellings: pa.Array, uses: Ints) -> tuple[pa.Array, Ints]:
    """Merge the spellings that differ only in case.

    Return the terms, in the spellings' order, and the term of each spelling.
    A word takes its most used spelling, so that a keyword reads as people write it.
    """
    word = pc.dictionary_encode(pc.ascii_lower(spellings)).indices.to_numpy()
    commonest_first = np.lexsort((-uses, word))
    chosen = commonest_first[np.unique(word[commonest_first], return_index=True)[1]]
    kept, term = np.unique(chosen[word], return_inverse=True)
    return spellings.take(kept), term.astype(np.int32)
