"""Running a night from a phone."""
