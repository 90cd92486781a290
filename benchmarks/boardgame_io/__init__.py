"""The peer: Threes on boardgame.io 0.50 and PostgreSQL, and a table that plays on it."""
