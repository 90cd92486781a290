"""The home page, and the variants with their rule sheets and score sheets, each one page long."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.leagues.access import may_open_sheets, sheet_key, visible_variants
from games.models import Variant
from games.pages.play import POLICY
from games.rules.registry import WORDINGS
from games.rules.threes.options import ThreesRules
from games.rules.wording import Wording


def sheet_links(variant: Variant) -> dict[str, str]:
    """By label. For a private league's variant they carry its key, so mind who is shown them."""
    names = {"Rule sheet": "rule-sheet"}
    if variant.game in SCORE_SHEETS:
        names["Score sheet"] = "score-sheet"
    # In the query, because the request log holds the path.
    query = {"key": key} if (key := sheet_key(variant)) else None
    return {label: reverse(name, args=[variant.slug], query=query) for label, name in names.items()}


#: What fits on one page.
MOST_ROWS = 20
MOST_BOXES = 12


@dataclass(frozen=True)
class BlankSheet:
    how: str
    rows: list[str]
    #: The label of the score, and the boxes that each player has to tick for it.
    score: str
    boxes: range


def blank_threes(rules: ThreesRules) -> BlankSheet:
    rows = [str(number) for number in range(1, MOST_ROWS + 1)]
    zero = f"A {rules.zero_face} counts nothing."
    if rules.scoring == "total":
        how = f"{zero} Write each total in its round, and add them up."
        if rules.target < MOST_ROWS:
            return BlankSheet(how, [*rows[: rules.target], "Roll-off"], "Sum", range(0))
        return BlankSheet(f"{how} Carry the sums to the next sheet.", rows, "Sum", range(0))
    score, deciding = ("Marks", "lowest") if rules.scoring == "tally" else ("Lives lost", "highest")
    how = f"{zero} Write each total in its round, and ring the {deciding}."
    return BlankSheet(how, rows, score, range(rules.target if rules.target <= MOST_BOXES else 0))


SCORE_SHEETS: dict[str, Callable[[Any], BlankSheet]] = {"threes": blank_threes}


VARIANTS_A_PAGE = 50


def described(variant: Variant) -> dict[str, Any]:
    """What a template needs to tell of a variant."""
    return {
        "variant": variant,
        "wording": WORDINGS[variant.game](variant.parsed_rules()),
        "links": sheet_links(variant),
        "private": sheet_key(variant) is not None,
    }


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """The front door: it leads to the table, the rule sheets, the admin and the API's docs."""
    variants = Variant.objects.filter(league=None, retired=False).order_by("-game", "slug")
    response = render(request, "pages/home.html", {"variants": variants})
    response["Content-Security-Policy"] = POLICY
    return response


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    variants = visible_variants(None).filter(retired=False).select_related("league")
    ordered = variants.order_by("-built_in", "league__name", "-game", "slug")
    page = Paginator(ordered, VARIANTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "entries": [described(variant) for variant in page]}
    return render(request, "pages/variants.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def rule_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    context = described(_variant(request, slug))
    context["points"] = _type_size(context["wording"])
    return render(request, "pages/rule_sheet.html", context)


def _type_size(wording: Wording) -> int:
    """The largest size in sheets.css, in points, at which a sheet with a table fits one page."""
    widths = [[_width(cell) for cell in row.cells] for row in wording.table]
    widest = [max(column) for column in zip(*widths, strict=True)]
    text = sum(_width(" ".join(each.sentences)) for each in wording.sections)
    for points in (9, 8, 7, 6):
        letters_a_line = 900 / points - 20
        # Where the columns are too wide for the page, each is narrowed in proportion.
        share = min(letters_a_line / max(sum(widest), 1), 1)
        rows = sum(
            max(
                ceil(width / (share * most)) if width else 1
                for width, most in zip(row, widest, strict=True)
            )
            for row in widths
        )
        if (rows + text / letters_a_line + len(wording.sections)) * points < 415:
            return points
    return 5


def _width(text: str) -> int:
    """In letters of average width. A capital, an m, an emoji or a kanji may be two."""
    return len(text) + sum(char.isupper() or char in "mw" or char > "\u2e7f" for char in text)


@require_safe
@cache_control(private=True, no_cache=True)
def score_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    variant = _variant(request, slug)
    if variant.game not in SCORE_SHEETS:
        raise Http404("This game has no score sheet.")
    sheet = SCORE_SHEETS[variant.game](variant.parsed_rules())
    context = {**described(variant), "sheet": sheet, "seats": range(variant.played_as.seats[-1])}
    return render(request, "pages/score_sheet.html", context)


def _variant(request: HttpRequest, slug: str) -> Variant:
    variant = Variant.objects.select_related("league").filter(slug=slug).first()
    if variant is None or not may_open_sheets(variant, request.GET.get("key", ""), request.user):
        raise Http404("There is no such variant.")
    return variant
