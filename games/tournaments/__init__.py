"""A league's nights and cups: their entrants, draws, rounds, tables and standings."""
