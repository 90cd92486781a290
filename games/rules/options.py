"""House rules. Each option is declared once, as a field, for the API, its schema and the admin."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, inspect

from games.rules.value import Value

#: The last three go by roll: a row of effects for each, a list of some, and a text for each.
Kind = Literal["choice", "number", "flag", "text", "table", "rolls", "notes"]
MOST_FAULTS = 20


@dataclass(frozen=True)
class Fault:
    """What is wrong, and where: an option's name, and perhaps a key inside it."""

    path: tuple[str, ...]
    detail: str


class InvalidRules(ValueError):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(" ".join(f"{'/'.join(f.path)}: {f.detail}" for f in faults))
        self.faults = faults


def option(label: str, help: str, **choices: str) -> Meta:
    """How an option is put to an organiser: a label, a line of help, and words for each choice."""
    return Meta(title=label, description=help, extra={"choices": choices})


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    kind: Kind
    default: Any
    annotation: Any
    choices: Mapping[str, str]
    nullable: bool
    #: For a list of rolls, those that null stands for.
    null_means: tuple[str, ...] | None
    #: The range of a number, or of the length of a text, a note or a row.
    least: int | None
    most: int | None

    @property
    def expected(self) -> str:
        return {
            "choice": f"one of {', '.join(self.choices)}",
            "number": f"a whole number from {self.least} to {self.most}",
            "flag": "true or false",
            "text": f"{self.least} to {self.most} characters",
            "table": 'rows of effects, such as {"3:3": ["three_man", "give"]}',
            "rolls": 'a list of rolls, such as ["1:2", "3:3"]',
            "notes": 'a text for any roll, such as {"6:6": "Make up a rule"}',
        }[self.kind] + (", or null" if self.nullable else "")


class Effect(Value, frozen=True):
    """Something that a row can do: at `most` so many times, and with none that it `excludes`.

    Effects are listed in the order in which a row is played, each under the heading `group`.
    """

    name: str
    label: str
    help: str
    group: str
    most: int = 1
    excludes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Preset:
    """Rules to start from. No match names a preset, so a later release may change one."""

    slug: str
    name: str
    description: str
    options: Mapping[str, Any]


MoveSeconds = Annotated[
    Annotated[int, Meta(ge=1, le=86_400)] | None,
    option(
        "Seconds for a move",
        "When they run out, the server makes a plain move for the seat; after three in a row the "
        "seat leaves. Empty means no clock. There is never a clock with real dice.",
    ),
]


class GameRules(Value, frozen=True, kw_only=True):
    move_seconds: MoveSeconds = None

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return _options_of(cls)

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        """The rules with these options and the defaults for the rest, or the faults in them."""
        options = {each.name: each for each in cls.options()}
        values, faults = {}, []
        for name, value in given.items():
            if name not in options:
                faults.append(Fault((name,), f"No such option. Use {', '.join(options)}."))
                continue
            try:
                values[name] = msgspec.convert(value, options[name].annotation)
            except (msgspec.ValidationError, UnicodeError):
                faults.append(Fault((name,), f"Give {options[name].expected}."))
        rules = cls(**values)
        if faults := list(islice(chain(faults, rules.faults()), MOST_FAULTS)):
            raise InvalidRules(faults)
        return rules

    def faults(self) -> Iterator[Fault]:
        """What is wrong although each option has the right type and range."""
        yield from ()

    def spelled_out(self) -> dict[str, Any]:
        """Every option, as JSON would give it."""
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


@cache
def _options_of(rules: type[GameRules]) -> tuple[Option, ...]:
    """The game's own options first, then those that every game has."""
    defaults, shared = rules(), GameRules.__struct_fields__
    fields = sorted(msgspec.structs.fields(rules), key=lambda field: field.name in shared)
    return tuple(_option(each.name, each.type, getattr(defaults, each.name)) for each in fields)


def _option(name: str, annotation: Any, default: Any) -> Option:
    described = inspect.type_info(annotation)
    assert isinstance(described, inspect.Metadata), f"{name} needs option() in its annotation"
    words, extra = described.extra_json_schema or {}, described.extra or {}
    value = described.type.types[0] if isinstance(described.type, inspect.UnionType) else None
    nullable, value = value is not None, value or described.type
    kinds: dict[type, Kind] = {
        inspect.LiteralType: "choice",
        inspect.IntType: "number",
        inspect.BoolType: "flag",
        inspect.StrType: "text",
        inspect.VarTupleType: "rolls",
        inspect.DictType: "table",
    }
    return Option(
        name=name,
        label=words["title"],
        help=words["description"],
        kind=extra.get("kind", kinds[type(value)]),
        default=default,
        annotation=annotation,
        choices=extra["choices"],
        nullable=nullable,
        null_means=extra.get("null_means"),
        least=getattr(value, "ge", getattr(value, "min_length", None)),
        most=extra.get("most", getattr(value, "le", getattr(value, "max_length", None))),
    )
