"""A league's statistics: what they cover, the tally that is cached, and the JSON made from it."""
