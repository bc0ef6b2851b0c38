"""The writer: a language model that the user brings. It is asked outside a build, and its answers are stored."""
