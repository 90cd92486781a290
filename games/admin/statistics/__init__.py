"""A league's statistics in the admin: its records, a page for each member, and the downloads."""
