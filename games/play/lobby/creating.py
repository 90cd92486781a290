"""Creating a match."""

from django.conf import settings
from django.db import transaction

from games.models import Match, Seat, Variant
from games.models.match import OPEN
from games.play.change import Change
from games.play.league_terms import active_membership, check_league_allows, league_named
from games.play.lobby.join_codes import save_with_a_code
from games.play.lobby.request import MatchRequest
from games.play.lobby.seating import seats_for
from games.play.lobby.starting import start_if_full
from games.play.paper_results import date_fault
from games.play.resealing import hold_secret
from games.play.store.row_lock import league_transaction
from games.rules.dice import new_secret, secret_of_seed
from games.rules.events import Created
from games.rules.options import GameRules, InvalidRules
from games.snapshots.snapshot import MatchRow
from games.strategy.bots import BOTS
from players.core.db.locks import lock_account
from players.core.problems import FieldError, Invalid, LimitReached, pointer_to
from players.tokens import Caller


def create_match(host: Caller, request: MatchRequest) -> tuple[Change, str | None]:
    """The new match, which has started if no seat is open or invited, and its join code."""
    _check_goes_together(request)
    variant = _variant(host, request.variant)
    rules = _rules(variant, request)
    if request.late_arrivals and not variant.played_as.takes_late_arrivals:
        detail = f"{variant.played_as.name} takes no late arrivals. Leave it out."
        raise Invalid.at("late_arrivals", detail=detail)
    league = league_named(host, request.league) if request.league else None
    with league_transaction(league.id) if league else transaction.atomic():
        membership = active_membership(host, league.id) if league else None
        keeps_score = membership is not None and membership.keeps_score and not request.as_player
        if membership:
            check_league_allows(membership, variant, request)
        lock_account(host.id, [seat.player for seat in request.seats if seat.player])
        seats = seats_for(host, request, variant.played_as, membership, keeps_score)
        _check_room_for_another(host)
        match = Match(
            variant=variant,
            game=variant.game,
            host_id=host.id,
            rules=rules.spelled_out(),
            listed=request.listed,
            reference=request.reference,
            rematch_of_id=request.rematch_of,
            league=league,
            scorekept=keeps_score,
            friendly=league is not None and request.ranked is False,
            played_at=request.played_at,
            late_arrivals=request.late_arrivals,
            table=request.table,
            tournament_id=request.table.round.tournament_id if request.table else None,
        )
        _give_dice(match, request)
        waits = any(seat.status != Seat.Status.IN for seat in seats)
        has_a_code = request.late_arrivals or (waits and not request.table)
        save_with_a_code(match) if has_a_code else match.save(force_insert=True)
        for seat in seats:
            seat.match = match
        Seat.objects.bulk_create(seats)
        return start_if_full(match.id, [Created()]), match.join_code or None


def try_creating(host: Caller, request: MatchRequest) -> MatchRow:
    """The match that `create_match` would make, of which nothing is kept."""
    with transaction.atomic():
        change, _ = create_match(host, request)
        transaction.set_rollback(True)
    return change.after.match


def _check_goes_together(request: MatchRequest) -> None:
    if request.seed is not None and request.real_dice:
        raise Invalid.at("seed", detail="Real dice have no seed. Leave out one or the other.")
    choices = {"rules": request.names_rules or request.rules, "seed": request.seed is not None}
    for chosen, given in choices.items():
        if given and request.league:
            raise Invalid.at(chosen, detail=f"A league's match takes no {chosen}. Leave it out.")
    if request.ranked and not request.league:
        raise Invalid.at("ranked", detail="Only a league's match is ranked. Name the league.")
    may_be_dated = request.league and (request.real_dice or request.dates_any_dice)
    if request.played_at and not may_be_dated:
        raise Invalid.at("played_at", detail="Only a league's match with real dice is dated.")
    if request.played_at and (fault := date_fault(request.played_at)):
        raise Invalid.at("played_at", detail=fault)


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


def _give_dice(match: Match, request: MatchRequest) -> None:
    if request.real_dice:
        match.dice = Match.Dice.REAL
    elif request.seed is not None:
        match.dice = Match.Dice.SEEDED
        hold_secret(match, secret_of_seed(request.seed))
    else:
        hold_secret(match, new_secret())
