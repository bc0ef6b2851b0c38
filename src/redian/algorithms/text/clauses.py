"""Where the clauses of a folded title or sentence end."""

import re

CLAUSE_END = re.compile(r"[,;!?。|丨\n]|(?<=[一-鿿%”]) +(?=[一-鿿“])")
"""A space ends a clause only between Chinese words, since some outlets put one around each figure and Latin name."""
