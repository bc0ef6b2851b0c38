"""The type of a sparse matrix, under a name that loads nothing.

`scipy.sparse` takes a tenth of a second to import, and many commands never use it. So the modules here say
`import scipy`, which loads each of its parts when that is first used.
"""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

Matrix: TypeAlias = "csr_matrix"
