"""The lowest layer: the settings, days, ids and small tools that every other layer uses."""
