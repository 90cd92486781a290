from players.models.answer import StoredAnswer
from players.models.player import Player
from players.models.sign_in_code import SignInCode
from players.models.token import Token

__all__ = ["Player", "SignInCode", "StoredAnswer", "Token"]
