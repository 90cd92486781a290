"""The JavaScript modules of /play/, listed so that a browser can fetch them all at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template

register = template.Library()

STATIC = Path(__file__).parents[1] / "static"
#: A module's import of another, in the form that Django's static storage takes. A comment's
#: `import("…").Type` is left out: it may point against the real imports, and so make a cycle.
IMPORT = r'(?P<matched>(?P<how>from |import |import\()"(?P<url>\.[^"]+\.js)")(?!\)\.[A-Z])'


@register.simple_tag
@cache
def play_modules() -> dict[str, list[str]]:
    """Those that `main.js` cannot start without, and those that it loads when they are wanted."""
    first = ["play/main.js"]
    for module in first:
        for found in re.finditer(IMPORT, (STATIC / module).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(module, "..", found["url"]))
            if found["how"] != "import(" and imported not in first:
                first.append(imported)
    every = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.glob("play/**/*.js"))
    return {"first": first, "later": [module for module in every if module not in first]}
