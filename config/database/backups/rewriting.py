"""Fitting the SQL that pg_restore writes to the database that will run it.

pg_restore cannot load into another schema, and it opens with every setting of its own version,
which an older server refuses. The rows of the tables pass through untouched.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from config.database.backups.archive import Archive
from config.database.backups.schemas import SHARED_FUNCTION, quoted

SETTING = re.compile(rb"SET (\w+) = .*;\n")
EMPTY_SEARCH_PATH = b"SELECT pg_catalog.set_config('search_path', '', false);\n"
ROWS_BEGIN = re.compile(rb"COPY .* FROM stdin;\n")
ROWS_END = b"\\.\n"
DOLLAR_QUOTE = re.compile(rb"\$\w*\$")


def rewrite(
    lines: Iterable[bytes], archive: Archive, schema: str, known_settings: Collection[str]
) -> Iterator[bytes]:
    def new_schema(found: re.Match[bytes]) -> bytes:
        return ("'" + _in_a_string(quoted(schema)) if found["string"] else quoted(schema)).encode()

    old_schema = _qualifier(archive)
    lines = iter(lines)
    open_quote = None
    for line in lines:
        # Settings are made local, so that none is left behind in a pooler's session.
        if not open_quote and (setting := SETTING.fullmatch(line)):
            if setting[1].decode() in known_settings:
                yield line.replace(b"SET", b"SET LOCAL", 1)
        elif line == EMPTY_SEARCH_PATH:
            yield b"SET LOCAL search_path = '';\n"
        else:
            yield old_schema.sub(new_schema, line)
        if not open_quote and ROWS_BEGIN.fullmatch(line):
            yield from _rows(lines)
        elif open_quote or not line.startswith(b"--"):
            open_quote = _quote_open_after(line, open_quote)


def _qualifier(archive: Archive) -> re.Pattern[bytes]:
    """The old schema before the name of something in it. Elsewhere the word may be an alias."""
    names = "|".join({re.escape(entry.name) for entry in archive.entries} - {SHARED_FUNCTION})
    spellings = (quoted(archive.schema), _in_a_string(quoted(archive.schema)), archive.schema)
    schema = "|".join(map(re.escape, spellings))
    pattern = rf"""(?P<string>')?(?<![\w".])(?:{schema})(?=\."?(?:{names})(?!\w))"""
    return re.compile(pattern.encode())


def _in_a_string(name: str) -> str:
    """As a sequence is named in nextval('...')."""
    return name.replace("'", "''")


def _rows(lines: Iterator[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield line
        if line == ROWS_END:
            return


def _quote_open_after(line: bytes, open_quote: bytes | None) -> bytes | None:
    """A function's body stands between dollar quotes, and a SET there is part of an UPDATE."""
    for quote in DOLLAR_QUOTE.findall(line):
        if open_quote is None:
            open_quote = quote
        elif open_quote == quote:
            open_quote = None
    return open_quote
