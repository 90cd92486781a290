"""GET /healthz, for load balancers and container health checks."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.outages import moves_can_be_written


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    if moves_can_be_written():
        return JsonResponse({"status": "ok"})
    return JsonResponse({"status": "unavailable"}, status=503, headers={"Retry-After": "2"})
