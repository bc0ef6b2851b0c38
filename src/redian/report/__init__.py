"""What people read: rankings, timelines and the hot-topics page. It all comes from the published database."""
