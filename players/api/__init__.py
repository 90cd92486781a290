"""The routes of players, guests and tokens."""
