"""A new token for someone who lost theirs. It appears in one response and is kept nowhere."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse

from games.admin.scope import ScopedAdmin
from players.core.problems import LimitReached
from players.models import Player
from players.tokens import issue_token, revoke_all_tokens


def may_have_a_token(player: Player) -> bool:
    return player.kind == Player.Kind.ACCOUNT and player.erased_at is None


def new_token_view(
    request: HttpRequest, object_id: str, screen: ScopedAdmin[Player]
) -> HttpResponse:
    player, token = screen.object_or_404(request, object_id), None
    if not may_have_a_token(player):
        raise Http404("Only an account has tokens.")
    if request.method == "POST":
        try:
            token = _issue(request, player, screen)
        except LimitReached:
            messages.error(request, "This player has too many tokens. Revoke the old ones too.")
    context = {"title": "A new token", "player": player, "token": token}
    return screen.page(request, "admin/trey/token.html", **context)


@transaction.atomic
def _issue(request: HttpRequest, player: Player, screen: ScopedAdmin[Player]) -> str:
    done = "Issued a new token."
    if "revoke" in request.POST:
        revoke_all_tokens(player.id)
        done = "Issued a new token, and revoked the old ones."
    screen.log_change(request, player, done)
    return issue_token(player.id, label="Issued in the admin")[1]
