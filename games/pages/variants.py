"""The variants, each with a rule sheet and a score sheet that print on one page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.models import Variant
from games.rules.registry import WORDINGS
from games.rules.threes.options import ThreesRules


def sheet_links(variant: Variant) -> dict[str, str]:
    """By label. For a private league's variant they carry its key, so mind who is shown them."""
    names = {"Rule sheet": "rule-sheet"}
    if variant.game in SCORE_SHEETS:
        names["Score sheet"] = "score-sheet"
    # In the query, because the request log holds the path.
    query = {"key": _key_of(variant)} if is_private(variant) else None
    return {label: reverse(name, args=[variant.slug], query=query) for label, name in names.items()}


def is_private(variant: Variant) -> bool:
    return variant.league is not None and not variant.league.public


def may_open(request: HttpRequest, variant: Variant) -> bool:
    if variant.league is None or variant.league.public:
        return True
    if constant_time_compare(request.GET.get("key", ""), _key_of(variant)):
        return True
    user = request.user
    return user.is_staff and (
        user.is_superuser or variant.league.organisers.filter(pk=user.pk).exists()
    )


def _key_of(variant: Variant) -> str:
    whose = f"{variant.pk}:{variant.league_id}"
    return salted_hmac("variant sheets", whose, algorithm="sha256").hexdigest()[:32]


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
        "private": is_private(variant),
    }


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    variants = Variant.objects.readable_by(None).filter(retired=False).select_related("league")
    ordered = variants.order_by("-built_in", "league__name", "-game", "slug")
    page = Paginator(ordered, VARIANTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "entries": [described(variant) for variant in page]}
    return render(request, "pages/variants.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def rule_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "pages/rule_sheet.html", described(_variant(request, slug)))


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
    if variant is None or not may_open(request, variant):
        raise Http404("There is no such variant.")
    return variant
