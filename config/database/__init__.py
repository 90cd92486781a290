"""PostgreSQL: the embedded cluster, connections, migrating and backups."""
