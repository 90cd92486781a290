"""Members from a spreadsheet: `reading` a file, `planning` what it changes, `importing` that."""
