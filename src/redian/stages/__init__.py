"""One module per box of the flow, and the planner that runs them."""
