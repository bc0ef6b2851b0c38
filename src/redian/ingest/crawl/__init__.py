"""Rules, discovery, fetching and rendering."""
