"""Before play: creating a match, seating it, starting it, and asking for it again."""
