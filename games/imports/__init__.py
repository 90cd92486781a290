"""What a club brings in a spreadsheet."""
