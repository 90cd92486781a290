"""A league to take away, as JSON or CSV."""
