"""The query language of search and watchlists, and how a query is matched against text."""
