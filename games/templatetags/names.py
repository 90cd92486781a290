"""Names in places that take no markup, or have little room."""

import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from players.names import isolated

register = template.Library()
register.filter(isolated)


@register.filter
def shortened(name: str, length: int) -> str:
    """It keeps what is in brackets at the end, which tells namesakes apart."""
    stem, ending = _split(name)
    return Truncator(stem).chars(length) + ending


@register.filter
def marked_apart(name: str) -> SafeString:
    """The same ending in an element of its own, for a style sheet that cuts the rest short."""
    stem, ending = _split(name)
    mark = format_html('<span class="mark">{}</span>', ending) if ending else ""
    return format_html("<bdi>{}</bdi>{}", stem, mark)


def _split(name: str) -> tuple[str, str]:
    ending = found[0] if (found := re.search(r" \([^()]*\)$", name)) else ""
    return name.removesuffix(ending), ending
