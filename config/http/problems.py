"""Every error as an RFC 9457 problem, or as a small page for a browser outside the API."""

import logging
import math
import sys
from http import HTTPStatus
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import format_html
from django.views import defaults
from psycopg.errors import DeadlockDetected, LockNotAvailable
from psycopg_pool import TooManyRequests
from rest_framework import exceptions

from games.matches.outages import note_a_refused_write
from games.rules.refusals import IllegalMove, Refusal, SecretMissing
from players.core import problems
from players.core.api.fields import invalid
from players.core.db.refused_writes import is_a_refused_write
from players.core.problems import FieldError

logger = logging.getLogger("trey")

NO_TOKEN = "Send Authorization: Bearer <token>. POST /players gives one."
PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>{0}</title>'
    '<meta name="viewport" content="width=device-width"><h1>{0}</h1><p>{1}</p></html>'
)


class Problem(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why a request was refused. Act on `code`, which is stable; `detail` says what to do next."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: tuple[FieldError, ...] | None = None


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """DRF's hook. What is not known here is a fault of ours, and is left to Django to log."""
    match error:
        case problems.Problem():
            return problem_response(error)
        case Refusal():
            return _response(422 if isinstance(error, IllegalMove) else 409, error.code, str(error))
        case SecretMissing():
            return problem_response(problems.Unavailable(str(error)))
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            return problem_response(problems.Unauthenticated(NO_TOKEN))
        case exceptions.PermissionDenied() | PermissionDenied():
            return problem_response(problems.Forbidden(str(error) or "This token may not do that."))
        case exceptions.NotFound() | Http404():
            return problem_response(problems.NotFound("There is no such thing. Check the path."))
        case exceptions.ValidationError():
            return problem_response(invalid(error))
        case exceptions.Throttled():
            wait = math.ceil(getattr(error, "wait", None) or 1)
            return problem_response(problems.RateLimited(str(error), wait))
        case exceptions.UnsupportedMediaType():
            detail = "Send the body with Content-Type: application/json."
            return _response(415, "unsupported_media_type", detail)
        case exceptions.MethodNotAllowed():
            # OPTIONS is only for a browser's preflight, which never reaches a view.
            return wrong_method([m for m in context["view"].allowed_methods if m != "OPTIONS"])
        case exceptions.APIException():
            return _response(error.status_code, error.default_code, str(error))
        case DatabaseError() if is_a_refused_write(error):
            return problem_response(_nothing_can_be_written())
        case OperationalError() if isinstance(error.__cause__, LockNotAvailable | DeadlockDetected):
            return problem_response(problems.Unavailable("That is busy. Try again in a moment."))
        case OperationalError() if isinstance(error.__cause__, TooManyRequests):
            detail = "This server has too many requests waiting. Try again in a moment."
            return problem_response(problems.Unavailable(detail))
        case OperationalError() | InterfaceError():
            logger.warning("The database is away: %s", type(error.__cause__).__name__)
            detail = "The database is away. Try again in a moment, with the same Idempotency-Key."
            return problem_response(problems.Unavailable(detail))
    return None


def problem_response(problem: problems.Problem) -> HttpResponse:
    response = _response(problem.status, problem.code, problem.detail, problem.errors or None)
    if problem.retry_after is not None:
        response.headers["Retry-After"] = problem.retry_after
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(problem, problems.InsufficientScope):
        response.headers["WWW-Authenticate"] = 'Bearer error="insufficient_scope"'
    return response


def refusal_page(problem: problems.Problem) -> HttpResponse:
    page = format_html(PAGE, HTTPStatus(problem.status).phrase, problem.detail)
    response = HttpResponse(page, status=problem.status, headers={"Cache-Control": "no-store"})
    if problem.retry_after is not None:
        response.headers["Retry-After"] = problem.retry_after
    return response


def wrong_method(allowed: list[str]) -> HttpResponse:
    response = _response(405, "method_not_allowed", f"Use one of {', '.join(allowed)}.")
    response.headers["Allow"] = ", ".join(allowed)
    return response


def bad_request(request: HttpRequest, exception: SuspiciousOperation) -> HttpResponse:
    if not _is_for_the_api(request):
        return defaults.bad_request(request, exception)
    return _response(400, "malformed", "Check the request's Host header and its query string.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not _is_for_the_api(request):
        return defaults.page_not_found(request, exception)
    return _response(404, "not_found", "There is no such route. /api/v1/docs lists them all.")


def server_error(request: HttpRequest) -> HttpResponse:
    if not _is_for_the_api(request):
        if is_a_refused_write(sys.exception()):
            return refusal_page(_nothing_can_be_written())
        if isinstance(sys.exception(), OperationalError | InterfaceError | problems.Unavailable):
            detail = "The database is busy or away. Try again in a moment."
            return refusal_page(problems.Unavailable(detail))
        return defaults.server_error(request)
    return _response(500, "server_error", "The fault is the server's. Report the X-Request-Id.")


def _nothing_can_be_written() -> problems.Unavailable:
    note_a_refused_write()
    return problems.Unavailable(
        "The database is full or read-only, and the clocks wait. Try again in a while."
    )


def _is_for_the_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _response(
    status: int, code: str, detail: str, errors: tuple[FieldError, ...] | None = None
) -> HttpResponse:
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, code, detail, errors)
    body = msgspec.json.encode(problem)
    return HttpResponse(
        body, "application/problem+json", status, headers={"Content-Length": len(body)}
    )
