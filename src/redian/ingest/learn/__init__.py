"""Learning a rule from a site: the work behind `redian sources add`."""
