"""A problem as a page, for a browser outside the API."""

from http import HTTPStatus

from django.http import HttpResponse
from django.utils.html import format_html

from players.core.problems import Problem

PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>{0}</title>'
    '<meta name="viewport" content="width=device-width"><h1>{0}</h1><p>{1}</p></html>'
)


def refusal_page(problem: Problem) -> HttpResponse:
    page = format_html(PAGE, HTTPStatus(problem.status).phrase, problem.detail)
    response = HttpResponse(page, status=problem.status, headers={"Cache-Control": "no-store"})
    if problem.retry_after is not None:
        response.headers["Retry-After"] = problem.retry_after
    return response
