"""What a schema holds, in a form that can be compared between two databases."""

from typing import Any, NamedTuple

import psycopg
from psycopg import sql


class TableSummary(NamedTuple):
    rows: int
    checksum: int
    indexes: int
    constraints: int
    triggers: int


Summary = dict[str, TableSummary]

# Rows are hashed as text, which each of these settings would change.
SAME_TEXT_EVERYWHERE = """
SET LOCAL timezone = 'UTC'; SET LOCAL datestyle = 'ISO'; SET LOCAL intervalstyle = 'postgres';
SET LOCAL bytea_output = 'hex'; SET LOCAL extra_float_digits = 1;
"""
# From version 18, NOT NULL is listed as a constraint of the type 'n'.
TABLES = """
SELECT relname,
    (SELECT count(*) FROM pg_index WHERE indrelid = pg_class.oid AND indisvalid),
    (SELECT count(*) FROM pg_constraint WHERE conrelid = pg_class.oid AND contype <> 'n'),
    (SELECT count(*) FROM pg_trigger WHERE tgrelid = pg_class.oid AND NOT tgisinternal)
FROM pg_class WHERE relnamespace = quote_ident(%s)::regnamespace AND relkind = 'r'
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""
ROWS = sql.SQL("SELECT count(*), coalesce(sum(hashtextextended((t.*)::text, 0)), 0) FROM {} t")


def summarise(server: psycopg.Connection[Any], schema: str) -> Summary:
    summary = {}
    with server.transaction():
        server.execute(SAME_TEXT_EVERYWHERE)
        for table, *parts in server.execute(TABLES, [schema]).fetchall():
            [(rows, checksum)] = server.execute(ROWS.format(sql.Identifier(schema, table)))
            summary[table] = TableSummary(rows, int(checksum), *parts)
    return summary


def differing_tables(one: Summary, other: Summary) -> list[str]:
    return sorted(
        table for table in one.keys() | other.keys() if one.get(table) != other.get(table)
    )
