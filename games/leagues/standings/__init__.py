"""A league's table: results, then records, ratings, ranking, and the table itself."""
