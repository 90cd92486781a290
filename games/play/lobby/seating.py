"""Turning the seats that a host asks for into seats with players."""

from collections import Counter

from games.models import Membership, Seat
from games.play.bots import bot
from games.play.lobby.request import MatchRequest, SeatRequest
from games.rules.game import AnyGame
from games.strategy.bots import BOTS
from players.accounts import guest_of
from players.core.problems import Invalid
from players.models import Player
from players.tokens import Caller

PROGRAMS_NEVER_PLAY = "A league token's account never plays. Seat a member or a guest."


def seats_for(
    host: Caller,
    request: MatchRequest,
    game: AnyGame,
    hosts_membership: Membership | None,
    keeps_score: bool | None = None,
) -> list[Seat]:
    _check_the_table(request, game)
    ids = [wanted.player for wanted in request.seats if wanted.player]
    known = Player.objects.filter(erased_at=None).exclude(kind=Player.Kind.BOT).in_bulk(ids)
    members = {}
    if hosts_membership:
        active = Membership.objects.active().filter(league=hosts_membership.league_id)
        members = {member.player_id: member for member in active.filter(player__in=ids)}
        keeps_score = hosts_membership.keeps_score if keeps_score is None else keeps_score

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
            if fault := _why_not(seat, host, request):
                raise Invalid.at("seats", number, "player", detail=fault)
            if not _is_the_hosts(seat.player, host) and not (keeps_score and seat.membership):
                seat.status = Seat.Status.INVITED
        else:
            seat.status = Seat.Status.OPEN
        if seat.player and any(seat.player_id == other.player_id for other in seats):
            raise Invalid.at("seats", number, _field(wanted), detail="Nobody sits twice.")
        seats.append(seat)
    return seats


def _check_the_table(request: MatchRequest, game: AnyGame) -> None:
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


def _why_not(seat: Seat, host: Caller, request: MatchRequest) -> str | None:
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
