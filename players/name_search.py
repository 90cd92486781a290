"""Sorting and searching names in SQL, with no extension, collation or second copy of a name."""

from django.db.models import Case, F, Func, IntegerField, Q, TextField, Value, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Collate, Length, Lower, Replace, StrIndex
from django.db.models.lookups import Exact, GreaterThan

from players.names import ACCENTS, APOSTROPHES, INVISIBLE, PLAIN_LETTERS, is_plain_text, tidied

MOST_WORDS = 8


class SearchKey(Collate):
    """`names.search_key` of a column. It sorts alike whatever the database's own collation."""

    def __init__(self, name: str | Combinable) -> None:
        text = F(name) if isinstance(name, str) else name
        size = Func(text, function="octet_length", output_field=IntegerField())
        # Most names are ASCII, and skip the slow steps.
        plain = _call("translate", Lower(Collate(text, "C")), Value("'`"), Value(""))
        key = Case(When(Exact(size, Length(text)), then=plain), default=_unaccented(text))
        super().__init__(key, "C")


def name_contains(name: str | Combinable, text: str) -> Q:
    """Every word of the text is somewhere in the name."""
    words = "".join(filter(is_plain_text, tidied(text))).split()[:MOST_WORDS]
    places = (StrIndex(SearchKey(name), SearchKey(Value(word, TextField()))) for word in words)
    return Q(*(GreaterThan(place, 0) for place in places))


def _unaccented(text: Combinable) -> Func:
    apart = Func(
        _without(APOSTROPHES + INVISIBLE, text),
        template="normalize(%(expressions)s, NFKD)",
        output_field=TextField(),
    )
    key: Func = Lower(_without(ACCENTS, apart))
    for letter, plain in PLAIN_LETTERS.items():
        key = Replace(key, Value(letter), Value(plain), output_field=TextField())
    return key


def _without(characters: str, text: Combinable) -> Func:
    return _call("regexp_replace", text, Value(f"[{characters}]"), Value(""), Value("g"))


def _call(function: str, *arguments: Combinable) -> Func:
    return Func(*arguments, function=function, output_field=TextField())
