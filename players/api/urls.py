from players.api.players import Players
from players.api.sign_in_codes import SignInCodes
from players.api.tokens import Tokens
from players.core.api.base import Router

router = Router()
router.register("players/me/tokens", Tokens, "token")
router.register("players", SignInCodes, "sign-in")
router.register("players", Players, "player")

urlpatterns = router.urls
