"""Results from a spreadsheet: `reading` a file, `planning` what is new in it, `importing` that."""
