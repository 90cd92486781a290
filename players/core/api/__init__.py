"""What every route of the API is built from."""
