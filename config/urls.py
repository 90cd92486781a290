from django.contrib import admin
from django.urls import include, path, re_path

from config.http.schema.views import Docs, schema
from config.observing.views import healthz, metrics
from games.live.screen_stream import screen_stream

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("games.live.urls")),
    path("api/v1/", include("players.api.urls")),
    re_path(r"^api/v1/schema/?$", schema, name="schema"),
    re_path(r"^api/v1/docs/?$", Docs.as_view(url_name="schema"), name="docs"),
    re_path(r"^healthz/?$", healthz, name="healthz"),
    re_path(r"^metrics/?$", metrics, name="metrics"),
    path("admin/", admin.site.urls),
    path("leagues/<slug:slug>/screen/stream", screen_stream, name="screen-stream"),
    path("", include("games.pages.urls")),
]

handler400 = "config.http.problems.bad_request"
handler404 = "config.http.problems.not_found"
handler500 = "config.http.problems.server_error"
