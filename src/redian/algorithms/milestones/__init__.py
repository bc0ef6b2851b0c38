"""A story's milestones: the few articles that each tell of a new development."""
