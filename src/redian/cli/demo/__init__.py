"""Five invented news sites, served on loopback, so that the whole flow can be tried without the internet."""
