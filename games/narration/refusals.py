"""A refusal as a player would say it: with names for seats, and no word of tokens or routes."""

import re

from games.narration.cast import Cast

#: As `games.rules.seating.in_words` writes them.
SEATS = re.compile(r"\b(?:[Ss]eat \d+|[Ss]eats (?:\d+, )*\d+ and \d+)\b")
ADVICE_ON_ROUTES = re.compile(r" (?:GET|POST) /[^.]*\.")
PLAINER = {
    "This token holds no seat": "You have no seat",
    "Join it, or use another token.": "Join it first.",
    "This token holds": "You play for",
    "this token holds": "you play for",
    " Check the id and token.": "",
    " Leave out seat to take one that is.": "",
    "Name one that": "Choose someone who",
    "'s player has been erased": " has been erased",
}


def in_plain_words(detail: str, cast: Cast) -> str:
    def named(found: re.Match[str]) -> str:
        seats = [int(number) for number in re.findall(r"\d+", found[0])]
        return cast.names(seats) if all(seat in cast for seat in seats) else found[0]

    detail = ADVICE_ON_ROUTES.sub("", detail)
    for technical, plain in PLAINER.items():
        detail = detail.replace(technical, plain)
    # Last, so that nothing in a name is taken for ours.
    return SEATS.sub(named, detail)
