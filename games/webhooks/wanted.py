"""`player.wanted`: a sweep compares what waits with what each webhook has been told.

So a move writes nothing for it.
"""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.inbox import Wanted, Whose, find, own_among
from games.models import Membership
from games.models.webhook import PLAYER_WANTED, Webhook, WebhookDelivery
from players.core.problems import NotFound
from players.models import Player


class DealtWith(NotFound):
    pass


def queue_new_items() -> None:
    listening = Webhook.objects.filter(off_reason="", types__contains=[PLAYER_WANTED])
    if not (webhooks := list(listening.select_related("token"))):
        return
    now = timezone.now()
    for webhook, waiting in _waiting_for(webhooks).items():
        told = set(webhook.told)
        new = [
            wanted
            for id, wanted in waiting.items()
            if id not in told and wanted.tell_at and wanted.tell_at <= now
        ]
        if new or not told <= waiting.keys():
            _queue(webhook, new, still_told=told & waiting.keys())


@transaction.atomic
def _queue(webhook: Webhook, new: list[Wanted], still_told: set[UUID]) -> None:
    """Nothing, if another process has got there first."""
    as_read = Webhook.objects.filter(id=webhook.id, off_reason="", told=webhook.told)
    if as_read.update(told=[*still_told, *(each.item.id for each in new)]):
        WebhookDelivery.objects.bulk_create(
            WebhookDelivery(webhook=webhook, item_id=each.item.id, player_id=each.player.id)
            for each in new
        )


def skip_present_items(webhook: Webhook) -> None:
    """A webhook hears of what happens from now on."""
    if PLAYER_WANTED in webhook.types:
        Webhook.objects.filter(id=webhook.id).update(told=list(_waiting_for([webhook])[webhook]))


def still_wanted(delivery: WebhookDelivery) -> Wanted:
    assert delivery.player_id
    host_id = Player.objects.values_list("host", flat=True).filter(id=delivery.player_id).first()
    [waiting] = _waiting_for([delivery.webhook], Whose([host_id or delivery.player_id])).values()
    if delivery.item_id in waiting:
        return waiting[delivery.item_id]
    raise DealtWith("It was not sent, because it no longer waits.")


def _waiting_for(
    webhooks: Sequence[Webhook], only: Whose | None = None
) -> dict[Webhook, dict[UUID, Wanted]]:
    """By their ids: each owner's inbox, and the items of the members of the leagues it manages."""
    managers = {each.player_id for each in webhooks if each.owner.has_scope("manage")}
    managed = Membership.objects.managers().filter(player__in=managers)
    leagues_of: defaultdict[UUID, list[int]] = defaultdict(list)
    for player_id, league_id in managed.values_list("player", "league"):
        leagues_of[player_id].append(league_id)
    everyone = Whose({each.player_id for each in webhooks}, set().union(*leagues_of.values()))

    of_account: defaultdict[UUID | None, list[Wanted]] = defaultdict(list)
    of_league: defaultdict[int | None, list[Wanted]] = defaultdict(list)
    for wanted in find(only or everyone):
        of_league[wanted.league_id].append(wanted)
        for account_id in {wanted.account_id, wanted.scorekeeper_id}:
            of_account[account_id].append(wanted)

    waiting = {}
    for webhook in webhooks:
        owner = webhook.owner
        heard = own_among(of_account[owner.id], owner)
        if owner.has_scope("manage"):
            heard += [each for league_id in leagues_of[owner.id] for each in of_league[league_id]]
        waiting[webhook] = {each.item.id: each for each in heard}
    return waiting
