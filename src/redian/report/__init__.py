"""What people read and are sent. All of it comes from the published tables."""
