"""Writing a match: the SQL, its rows, and the locks."""
