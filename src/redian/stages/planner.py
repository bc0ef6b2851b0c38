"""`build` is public under this name; the code is in `redian.engine.planner`."""

from redian.engine.planner import Report, build

__all__ = ["Report", "build"]
