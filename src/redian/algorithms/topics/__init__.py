"""Clustering articles into events, and events into stories."""
