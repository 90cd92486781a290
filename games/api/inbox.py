"""The inbox."""

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request

from games.api.matches import IF_NONE_MATCH
from games.inbox import InboxItem, inbox_of
from games.stats.downloads import tagged
from players.core.api.answers import reply
from players.core.api.base import Resource
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of_list


class Inbox(Resource):
    @documented(
        "listInbox",
        query=PageQuery,
        answer=Page[InboxItem],
        headers=[IF_NONE_MATCH],
        also={304: OpenApiResponse(description="It has not changed.")},
    )
    def list(self, request: Request) -> HttpResponseBase:
        """List what waits for you and your guests

        The most urgent first. An item goes when it is dealt with.
        """
        page = page_of_list(request, self.query(PageQuery), inbox_of(self.caller))
        return tagged(request, reply(page))
