"""A cookie that gives /play/ its token back when the browser has erased its local storage.

Safari does that after a week, but keeps what a server has set. The cookie holds the token, and so
dies with it. It is sent to /play/ alone: the API neither sets cookies nor reads them.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from players.models import Player
from players.tokens import caller_with

COOKIE = "trey_play"
#: The longest that browsers allow. Each visit starts it afresh.
LASTS = timedelta(days=400)

View = Callable[[HttpRequest], HttpResponse]


def for_our_script(view: View) -> View:
    """Another origin cannot send a header of our own without CORS, which only the API allows."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        from_here = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
        if from_here and request.headers.get("X-Requested-With") == "trey-play":
            return view(request)
        return HttpResponse("Only the page at /play/ may ask for this.", "text/plain", status=403)

    return csrf_exempt(never_cache(checked))


def bearer_token(request: HttpRequest) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


@require_http_methods(["POST", "DELETE"])
@for_our_script
def session(request: HttpRequest) -> HttpResponse:
    """POST answers with the player of the token sent, or else of the cookie, and sets the cookie.

    With neither, and on DELETE, it drops the cookie.
    """
    tokens = [bearer_token(request), request.COOKIES.get(COOKIE)]
    for token in filter(None, tokens if request.method == "POST" else []):
        if caller := caller_with(token):
            return _signed_in(Player.objects.get(id=caller.id), token)
    response = HttpResponse(status=204)
    if COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, path=reverse("play"), samesite="Strict")
    return response


def _signed_in(player: Player, token: str) -> HttpResponse:
    response = JsonResponse({"id": player.id, "name": player.name, "token": token})
    response.set_cookie(
        COOKIE,
        token,
        max_age=LASTS,
        path=reverse("play"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response
