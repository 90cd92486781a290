"""The page that loads the reference front end, its manifest and its QR codes.

All the rest is in `static/play`.
"""

import segno
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from games.pages.play_session import bearer_token, for_our_script, session
from players.tokens import caller_with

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
    response = render(request, "pages/play.html")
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
