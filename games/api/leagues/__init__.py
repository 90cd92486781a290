"""The routes under /leagues."""
