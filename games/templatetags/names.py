"""Names in places that take no markup, or have little room."""

import re

from django import template
from django.utils.text import Truncator

from players.names import isolated

register = template.Library()
register.filter(isolated)


@register.filter
def shortened(name: str, length: int) -> str:
    """It keeps what is in brackets at the end, which tells namesakes apart."""
    ending = found[0] if (found := re.search(r" \([^()]*\)$", name)) else ""
    return Truncator(name.removesuffix(ending)).chars(length) + ending
