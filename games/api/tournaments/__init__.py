"""The routes of a league's nights and cups."""
