"""Creating a match."""

from django.conf import settings
from django.db import IntegrityError, transaction

from games.models import Match, Membership, Seat, Variant
from games.models.codes import new_code
from games.models.match import OPEN
from games.play.change import Change
from games.play.league_terms import check_league_allows, host_membership
from games.play.lobby.request import MatchRequest
from games.play.lobby.seating import seats_for
from games.play.lobby.starting import start_if_full
from games.rules.dice import new_secret, secret_of_seed
from games.rules.events import Created
from games.rules.options import GameRules, InvalidRules
from games.strategy.bots import BOTS
from players.core.db.locks import lock_account
from players.core.problems import FieldError, Invalid, LimitReached, pointer_to
from players.tokens import Caller


@transaction.atomic
def create_match(host: Caller, request: MatchRequest) -> tuple[Change, str | None]:
    """The new match, which has started if no seat is open or invited, and its join code."""
    variant = _variant(host, request.variant)
    rules = _rules(variant, request)
    membership = host_membership(host, request.league) if request.league else None
    if membership:
        check_league_allows(membership, variant, request)
    lock_account(host.id)
    seats = seats_for(host, request, variant.played_as, membership)
    waits = any(seat.status != Seat.Status.IN for seat in seats)
    _check_room_for_another(host)

    dice, secret = _dice(request)
    match = Match(
        variant=variant,
        game=variant.game,
        host_id=host.id,
        rules=rules.spelled_out(),
        dice=dice,
        secret=secret,
        listed=request.listed,
        rematch_of_id=request.rematch_of,
        league_id=membership.league_id if membership else None,
        scorekept=membership is not None and membership.role == Membership.Role.SCOREKEEPER,
        played_at=request.played_at,
    )
    _save_with_a_code(match) if waits else match.save(force_insert=True)
    for seat in seats:
        seat.match = match
    Seat.objects.bulk_create(seats)
    return start_if_full(match.id, [Created()]), match.join_code or None


def _variant(host: Caller, slug: str) -> Variant:
    variant = Variant.objects.filter(slug=slug).first()
    house_rules = variant is not None and variant.league_id is not None
    if not variant or (house_rules and not Variant.objects.readable_by(host.id).filter(slug=slug)):
        raise Invalid.at("variant", detail="No such variant. GET /variants lists them.")
    if variant.retired:
        raise Invalid.at("variant", detail="It is retired. GET /variants lists those in use.")
    return variant


def _rules(variant: Variant, request: MatchRequest) -> GameRules:
    try:
        rules = variant.parsed_rules(request.rules)
        with_bots = variant.game in BOTS and any(seat.bot for seat in request.seats)
        if with_bots and (faults := list(BOTS[variant.game].faults(rules))):
            raise InvalidRules(faults)
    except InvalidRules as invalid:
        errors = (FieldError(pointer_to(["rules", *f.path]), f.detail) for f in invalid.faults[:20])
        raise Invalid(*errors) from None
    return rules


def _check_room_for_another(host: Caller) -> None:
    most = settings.MOST_OPEN_MATCHES * host.allowance
    if Match.objects.filter(host=host.id, status__in=OPEN).count() >= most:
        raise LimitReached(f"A player hosts at most {most} matches at once. Finish one first.")


def _dice(request: MatchRequest) -> tuple[Match.Dice, bytes | None]:
    if request.real_dice:
        return Match.Dice.REAL, None
    if request.seed is not None:
        return Match.Dice.SEEDED, secret_of_seed(request.seed)
    return Match.Dice.SERVER, new_secret()


def _save_with_a_code(match: Match) -> None:
    while True:
        match.join_code = new_code()
        try:
            with transaction.atomic():
                return match.save(force_insert=True)
        except IntegrityError as error:
            if "one_waiting_match_per_code" not in str(error):
                raise
