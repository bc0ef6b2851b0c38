"""The desk: taking an editor's corrections, undoing them, and having them published."""
