"""The verbs of the `redian` command. Each parses its options and calls a lower layer."""
