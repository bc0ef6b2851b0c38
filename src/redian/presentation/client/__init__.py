"""The client's report on a watchlist. It is composed once as a `Document`, and then written in any of three formats."""
