"""Creating a match, with a player in each seat that its host asks for."""

from collections import Counter

from django.conf import settings
from django.db import transaction

from games.leagues.access import visible_variants
from games.matches.bots import bot
from games.matches.change import Change
from games.matches.league_terms import active_membership, check_league_allows, league_named
from games.matches.lobby.join_codes import save_with_a_code
from games.matches.lobby.request import MatchRequest, SeatRequest
from games.matches.lobby.start import start_if_full
from games.matches.paper_results import date_fault
from games.matches.problems import refusal_of
from games.matches.sealed_secrets import hold_secret
from games.matches.snapshots import MatchRow
from games.matches.store.row_lock import league_transaction
from games.models import Match, Membership, Seat, Variant
from games.models.match import OPEN
from games.rules.dice import new_secret, secret_of_seed
from games.rules.events import Created
from games.rules.game import AnyGame
from games.rules.options import GameRules, InvalidRules
from games.strategy.bots import BOTS
from players.accounts import guest_of
from players.core.caller import Caller
from players.core.db.locks import lock_account
from players.core.problems import Invalid, LimitReached
from players.models import Player

PROGRAMS_NEVER_PLAY = "A league token's account never plays. Seat a member or a guest."


def create_match(host: Caller, request: MatchRequest) -> tuple[Change, str | None]:
    """The new match, which has started if no seat is open or invited, and its join code."""
    _check_fields_agree(request)
    variant = _variant(host, request.variant)
    rules = _rules(variant, request)
    if request.late_arrivals and not variant.played_as.takes_late_arrivals:
        detail = f"{variant.played_as.name} takes no late arrivals. Leave it out."
        raise Invalid.at("late_arrivals", detail=detail)
    league = league_named(host, request.league) if request.league else None
    with league_transaction(league.id) if league else transaction.atomic():
        membership = active_membership(host, league.id) if league else None
        may_keep_score = membership and membership.keeps_score and host.has_scope("manage")
        keeps_score = bool(may_keep_score) and not request.as_player
        if membership:
            if request.played_at:
                host.check_scope("manage")
            check_league_allows(membership, variant, request)
        lock_account(host.id, [seat.player for seat in request.seats if seat.player])
        seats = _seats_for(host, request, variant.played_as, membership, keeps_score)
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
    """Create the match and roll it back, to learn whether it would be allowed and would count."""
    with transaction.atomic():
        change, _ = create_match(host, request)
        transaction.set_rollback(True)
    return change.after.match


def _check_fields_agree(request: MatchRequest) -> None:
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
    if not variant or (house_rules and not visible_variants(host.id).filter(slug=slug)):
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
        raise refusal_of(invalid) from None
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


def _seats_for(
    host: Caller,
    request: MatchRequest,
    game: AnyGame,
    hosts_membership: Membership | None,
    keeps_score: bool,
) -> list[Seat]:
    _check_seats(request, game)
    ids = [wanted.player for wanted in request.seats if wanted.player]
    known = Player.objects.filter(erased_at=None).exclude(kind=Player.Kind.BOT).in_bulk(ids)
    members = {}
    if hosts_membership:
        active = Membership.objects.active().filter(league=hosts_membership.league_id)
        members = {member.player_id: member for member in active.filter(player__in=ids)}

    seats: list[Seat] = []
    bots: Counter[str] = Counter()
    for number, wanted in enumerate(request.seats):
        seat = Seat(number=number, status=Seat.Status.IN)
        if wanted.guest is not None:
            seat.player = guest_of(host, wanted.guest, wanted.reference)
        elif wanted.bot:
            bots[wanted.bot] += 1
            seat.player = bot(wanted.bot, bots[wanted.bot])
        elif wanted.player:
            seat.player, seat.membership = known.get(wanted.player), members.get(wanted.player)
            if fault := _why_not_seated(seat, host, request):
                raise Invalid.at("seats", number, "player", detail=fault)
            if not _is_the_hosts(seat.player, host) and not (keeps_score and seat.membership):
                seat.status = Seat.Status.INVITED
        else:
            seat.status = Seat.Status.OPEN
        if seat.player and any(seat.player_id == other.player_id for other in seats):
            raise Invalid.at("seats", number, _field(wanted), detail="Nobody sits twice.")
        seats.append(seat)
    return seats


def _check_seats(request: MatchRequest, game: AnyGame) -> None:
    if len(request.seats) not in game.seats:
        detail = f"{game.name} takes {game.seats[0]} to {game.seats[-1]} seats."
        raise Invalid.at("seats", detail=detail)
    bots = [number for number, wanted in enumerate(request.seats) if wanted.bot]
    if bots and game.key not in BOTS:
        detail = f"Bots do not play {game.name}. Seat a player or a guest."
        raise Invalid.at("seats", bots[0], "bot", detail=detail)
    if bots and request.real_dice:
        detail = "A bot cannot throw real dice. Leave out the bot or real_dice."
        raise Invalid.at("seats", bots[0], "bot", detail=detail)
    if len(bots) == len(request.seats):
        raise Invalid.at("seats", detail="A match needs a person. Give one a seat.")


def _why_not_seated(seat: Seat, host: Caller, request: MatchRequest) -> str | None:
    player = seat.player
    if player is None:
        return "No such player."
    if player.is_program:
        return PROGRAMS_NEVER_PLAY
    if player.kind == Player.Kind.GUEST:
        # A rematch invites everyone who was there, and a guest's own host accepts for it.
        allowed = player.host_id == host.id or request.rematch_of
        return None if allowed else "That is another host's guest. Leave a seat open for them."
    if request.league and not seat.membership:
        return "Only the league's active members sit in its matches."
    if player.kind == Player.Kind.MEMBER and not seat.membership:
        return "That member has no account, and plays only in their league."
    return None


def _is_the_hosts(player: Player | None, host: Caller) -> bool:
    return player is not None and host.id in (player.id, player.host_id)


def _field(wanted: SeatRequest) -> str:
    return "player" if wanted.player else "guest"
