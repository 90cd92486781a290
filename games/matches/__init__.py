"""The only code that writes a match."""
