"""The files that a user writes, each read into a checked model, with errors that name the file and the field."""
