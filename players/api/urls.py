from typing import Any

from django.urls import re_path

from players.api.oauth import Authorizations
from players.api.players import Players
from players.api.sign_in_codes import SignInCodes
from players.api.tokens import Tokens
from players.core.api.base import Router

router = Router()
router.register("players/me/authorizations", Authorizations, "authorization")
router.register("players", SignInCodes, "sign-in")
router.register("players", Players, "player")

TOKENS: dict[str, Any] = {"get": "list", "post": "create", "delete": "destroy_others"}

urlpatterns = [
    re_path(r"^players/me/tokens/?$", Tokens.as_view(TOKENS), name="tokens"),
    re_path(r"^players/me/tokens/(?P<id>[^/]+)/?$", Tokens.as_view({"delete": "destroy"})),
    *router.urls,
]
