"""A league's members: adding and suspending them, joining, claims and merges."""
