"""A story told to its end: its milestones, what is new in it, who responded, and whether it is over."""
