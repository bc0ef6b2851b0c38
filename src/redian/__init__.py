"""Daily and weekly hot topics from Chinese news."""
