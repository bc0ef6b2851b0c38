"""Finding articles by their words: the language that `redian search` and watchlists share."""
