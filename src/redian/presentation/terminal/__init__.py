"""The answers of the reads, as a terminal shows them."""
