"""Commands that look at a home, a source or a page and say what they find. None of them changes a result."""
