"""What adds batches to the lake, and the few things that ever remove from them."""
