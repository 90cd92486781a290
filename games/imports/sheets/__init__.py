"""The rows of a spreadsheet, however it was saved."""
