"""An organiser's pages for the webhooks of a league's tokens."""
