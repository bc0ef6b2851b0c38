"""What an article is about: its category, places and names, and its tone toward a watched subject."""
