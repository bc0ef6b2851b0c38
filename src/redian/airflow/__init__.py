"""What the tasks of `dags/` and the page of `plugins/` do. Whatever is slow to import is imported inside a task."""
