"""Judging which of a watchlist's articles are worth an alert, given those that a subscriber has been told.

One article's grade is noisy, and outlets tell one piece of news in many words. So a grade must be borne out, and a
known story needs a step that it has not yet taken.
"""
