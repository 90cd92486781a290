"""Server-Sent Events: the streams of a match, of a league, and a player's own."""
