"""One-time links that make an organiser."""
