"""The build, which turns ingested batches into published tables. `planner.py` is the place to start."""
