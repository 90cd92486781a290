"""Which schema is Trey's. A host may keep others in the same database, and those are left alone."""

from typing import Any

import psycopg
from django.apps import apps

from config.errors import OperatorError

#: django-pgtrigger keeps this function in `public`, wherever the tables are.
SHARED_FUNCTION = "_pgtrigger_should_ignore"

SCHEMAS_OF = """
SELECT DISTINCT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE pg_class.oid IN (SELECT to_regclass(name) FROM unnest(%s::text[]) name) ORDER BY 1
"""


def own_schema(server: psycopg.Connection[Any]) -> str:
    """Where the role's search_path finds Trey's tables, or else where Trey would make them."""
    tables = ["django_migrations", *(model._meta.db_table for model in apps.get_models())]
    found = [schema for (schema,) in server.execute(SCHEMAS_OF, [tables])]
    if len(found) > 1:
        raise OperatorError(
            f"Trey's tables are spread over the schemas {' and '.join(found)}. "
            "Bring them into one with ALTER TABLE ... SET SCHEMA."
        )
    [(first_on_path,)] = server.execute("SELECT current_schema()")
    if not found and not first_on_path:
        raise OperatorError("The role's search_path names no schema that exists. Create one.")
    return found[0] if found else str(first_on_path)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
