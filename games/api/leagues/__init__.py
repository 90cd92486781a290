"""The routes under /leagues, and those under /matches that correct a league's results."""
