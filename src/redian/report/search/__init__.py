"""Searching the published articles, and printing the results."""
