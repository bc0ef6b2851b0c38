"""What people read: rankings, timelines and the hot-topics page."""
