"""Wording a story as one line of a briefing: clean titles and sentences, the headline, and the summary."""
