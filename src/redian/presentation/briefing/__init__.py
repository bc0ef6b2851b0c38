"""Briefings: a ranking as a text that can be forwarded unedited."""
