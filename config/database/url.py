"""Reading a database's URL as hosts hand it out. No error repeats any of its password."""

import re
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from config.errors import BadValue

SCHEME = re.compile(r"(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
#: Hosts add these for Prisma and for their own statistics, and libpq refuses them.
FOR_OTHER_CLIENTS = {"pgbouncer", "supa", "connection_limit", "pool_timeout"}
ESCAPING = "In a password, write @ as %40, / as %2F, % as %25 and a space as %20"


def parse_url(url: str) -> dict[str, Any]:
    """The address in libpq's keywords. libpq's own `host=... dbname=...` is taken too."""
    try:
        address = conninfo_to_dict(_for_libpq(url))
    except psycopg.Error:
        raise BadValue(f"It cannot be read. {ESCAPING}") from None
    if re.search(r"(^|,)[^/@,][^,]*@", str(address.get("host", ""))):
        raise BadValue(f"Its host has an @ in it. {ESCAPING}")
    if not re.fullmatch(r"[0-9,]*", str(address.get("port", ""))):
        raise BadValue(f"Its port is not a number. {ESCAPING}")
    if "@" in str(address.get("dbname")) and not address.get("user"):
        raise BadValue(f"It has an @ after a /. {ESCAPING}")
    if not address.get("dbname"):
        raise BadValue("It names no database. Add /name after the host and port")
    return address


def names_a_pooler(url: str) -> bool:
    return "pgbouncer=true" in _split(url)[1]


def _for_libpq(url: str) -> str:
    if not SCHEME.match(url):
        if re.match(r"\w+\s*=", url):
            return url
        raise BadValue("It does not begin with postgresql://")
    place, parameters = _split(SCHEME.sub("postgresql://", url, count=1))
    kept = []
    for parameter in parameters:
        name = unquote(parameter.partition("=")[0])
        if name not in FOR_OTHER_CLIENTS and parameter != "schema=public":
            _check_parameter(parameter, name, may_be_password="@" in "".join(parameters))
            kept.append(parameter)
    return f"{place}?{'&'.join(kept)}"


def _split(url: str) -> tuple[str, list[str]]:
    """What comes before the parameters, and each of them. A password may hold a question mark."""
    user = re.match(r"[^/]*//[^/@]*@", url)
    start = user.end() if user else 0
    place, _, query = url[start:].partition("?")
    return url[:start] + place, [parameter for parameter in query.split("&") if parameter]


def _check_parameter(parameter: str, name: str, *, may_be_password: bool) -> None:
    try:
        conninfo_to_dict(f"postgresql://?{parameter}")
    except psycopg.Error:
        if may_be_password or not re.match(r"[\w-]+=", parameter):
            raise
        if name in ("schema", "currentSchema"):
            raise BadValue(f"Remove {name!r}, and set the role's search_path instead") from None
        raise BadValue(f"PostgreSQL does not accept its parameter {name!r}") from None
