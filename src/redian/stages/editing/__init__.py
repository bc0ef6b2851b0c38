"""What an editor's corrections mean in today's lake: which articles and stories they name."""
