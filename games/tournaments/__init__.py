"""A league's nights and cups. `draws` seats a round, and the rest stores, scores and guards it."""
