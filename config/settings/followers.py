"""How the lower layers reach those above them, which they may not import."""

#: Each is called with a league's id, a change's type, its matches and its tournament, once the
#: change is appended: in the same transaction, and under the league's lock.
LEAGUE_CHANGE_FOLLOWERS: list[str] = [
    "games.webhooks.cursors.follow_a_change",
    "games.tournaments.following.follow",
]

#: Each is called with the id of a league's match that is about to be reopened, and may refuse.
REOPEN_CHECKS = ["games.tournaments.corrections.check_may_take_back"]
#: Likewise, before one is voided and before one is restored.
VOID_CHECKS = ["games.tournaments.corrections.check_may_take_back"]
RESTORE_CHECKS = ["games.tournaments.corrections.check_may_restore"]

#: Gives a league's tournaments to its export.
LEAGUE_TOURNAMENTS = "games.tournaments.exporting.tournaments_of"

#: Each is called with the id of an account that has just lost its last token, in that transaction.
ACCOUNT_LOCKOUT_FOLLOWERS: list[str] = ["games.webhooks.endpoints.delete_webhooks_of"]
