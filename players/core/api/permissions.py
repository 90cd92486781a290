"""Permissions for a viewset's standard actions, which cannot be given their own by `@action`."""

from typing import Any

from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request


def token_except_for(*actions: str) -> type[BasePermission]:
    class TokenOrOpenAction(IsAuthenticated):
        def has_permission(self, request: Request, view: Any) -> bool:
            return view.action in actions or super().has_permission(request, view)

    return TokenOrOpenAction
