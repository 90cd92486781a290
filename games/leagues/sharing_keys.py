"""The two keys that show a private league to people with no account: its pages', its screen's."""

from games.leagues.access import Actor, Power, check_may
from games.leagues.changes import changing
from games.models import League
from games.models.sharing_key import SharingKey, new_key

Opens = SharingKey.Opens


def sharing_key(league: League, opens: Opens, by: Actor) -> str:
    """It is made when it is first asked for. Until then nothing opens those pages."""
    check_may(by, Power.MANAGE, league.id)
    return SharingKey.objects.get_or_create(league=league, opens=opens)[0].key


def renew_sharing_key(league: League, opens: Opens, by: Actor) -> None:
    with changing(league.id, by) as edit:
        renewal = {"key": new_key(), "renewed": True}
        SharingKey.objects.update_or_create(league=league, opens=opens, defaults=renewal)
        # An open screen checks its key at each change.
        edit.announce("settings")
