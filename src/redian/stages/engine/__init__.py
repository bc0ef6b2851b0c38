"""How a build finds what is stale and redoes it. It knows stages only by what they declare."""
