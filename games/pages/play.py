"""The page that loads /play/, with its manifest, its QR codes and the cookie that keeps its token.

Safari erases a site's local storage after a week, but keeps what a server has set. The cookie holds
the token, and so dies with it. It is sent to /play/ alone: the API neither sets cookies nor reads
them.

All the rest is in `static/play`.
"""

from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from functools import wraps
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from players.core.problems import Invalid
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
        if (caller := caller_with(token)) and caller.scopes is None:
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


LONGEST_LINK = 400

# The page holds a token and shows other people's names. Trusted Types makes innerHTML throw.
POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
    ]
)


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    return _page(request, "pages/play.html")


@require_safe
@never_cache
def authorize(request: HttpRequest) -> HttpResponse:
    """The consent page of Sign in with Trey. Its script finds the token as /play/ does."""
    from players import oauth

    try:
        consent = asdict(oauth.consent_to(request))
    except Invalid as fault:
        context = {"fault": fault.errors[0].detail}
        return render(request, "pages/app_refused.html", context, status=400)
    return _page(request, "pages/consent.html", consent=consent)


def _page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    response = render(request, template, context)
    response["Content-Security-Policy"] = POLICY
    return response


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"play/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    described = {
        "name": "Trey",
        "short_name": "Trey",
        "description": "Threes and Three Man, round one phone or on a phone each.",
        "start_url": reverse("play"),
        "scope": reverse("play"),
        "display": "standalone",
        "background_color": "#0e1714",
        "theme_color": "#0e1714",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_POST
@for_our_script
def qr_code(request: HttpRequest) -> HttpResponse:
    """The rows of a link's QR code. The link comes in the body, since it holds a code."""
    if not caller_with(bearer_token(request)):
        return HttpResponse("Sign in first.", "text/plain", status=403)
    if not 0 < len(request.body) <= LONGEST_LINK:
        return HttpResponse(f"Send a link of 1 to {LONGEST_LINK} bytes.", "text/plain", status=400)
    # Any mask can be read, and trying all eight is most of the work.
    matrix = segno.make_qr(request.body, error="m", mask=2).matrix
    return JsonResponse({"rows": ["".join(map(str, row)) for row in matrix]})


urlpatterns = [
    path("", play, name="play"),
    path("manifest.webmanifest", manifest, name="play-manifest"),
    path("session", session),
    path("qr", qr_code),
]
