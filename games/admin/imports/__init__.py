"""Uploading a roster or results: the file, its preview, and the import."""
