"""The bottom layer, which every app uses: problems, the base of a route, database tools."""
