"""A player's own data."""

from django.http import HttpResponse, StreamingHttpResponse
from rest_framework.request import Request

from games.privacy.download import PlayerExport, all_held_on
from games.privacy.erasure import erase
from games.stats.downloads import download
from players.api.players import Me
from players.core.api.openapi import documented


class OwnData(Me):
    @documented("exportMe", answer=PlayerExport)
    def export(self, request: Request) -> StreamingHttpResponse:
        """Download all that is held on you"""
        return download(all_held_on(self.caller), "trey-player.json", "application/json")

    @documented("eraseMe", status=204)
    def destroy(self, request: Request) -> HttpResponse:
        """Erase yourself and your guests

        This cannot be undone. Names, tokens and stored answers go, and every seat in a match that
        is not over is left. The matches stay, with "Erased player" in your seats.
        """
        erase(self.caller.id)
        return HttpResponse(status=204)
