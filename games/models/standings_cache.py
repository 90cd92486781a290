"""The standings cache."""
