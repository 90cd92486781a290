"""The organiser's screens. Importing this registers them."""
