"""Codes that get a device into an account."""

from datetime import datetime

from msgspec import Struct
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from players import sign_in_codes
from players.api import shapes
from players.api.guesses import counts_wrong_codes
from players.api.idempotent import idempotent
from players.api.tokens import Label, Limits
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource
from players.core.api.fields import Body, Text
from players.core.api.openapi import documented


class Recovery(Label):
    code = Text(
        max_length=64,
        help_text="A recovery code or a device code. Case, spaces and hyphens make no difference.",
    )


class RecoveryCode(Struct, frozen=True):
    """To write down. It is shown only this once, and is good until another is made."""

    code: str


class RecoveryCodeStatus(Struct, frozen=True):
    """`created_at` is null if the account has no recovery code."""

    created_at: datetime | None


class DeviceCode(Struct, frozen=True):
    """It gives one token. Until that token is used, the code can be sent again to replace it."""

    code: str
    expires_at: datetime


class SignInCodes(Resource):
    @documented("createRecoveryCode", answer=RecoveryCode, status=201)
    @action(detail=False, methods=["post"], url_path="me/recovery-code")
    @idempotent
    def recovery_code(self, request: Request) -> Reply:
        """Make a recovery code

        It ends the one before.
        """
        self.body(Body)
        return reply(RecoveryCode(sign_in_codes.make_recovery_code(self.caller)), 201, secret=True)

    @recovery_code.mapping.get
    @documented("getRecoveryCodeStatus", answer=RecoveryCodeStatus)
    def recovery_code_status(self, request: Request) -> Reply:
        """See whether you have a recovery code"""
        return reply(RecoveryCodeStatus(sign_in_codes.recovery_code_made_at(self.caller.id)))

    @documented("createDeviceCode", body=Limits, answer=DeviceCode, status=201)
    @action(detail=False, methods=["post"], url_path="me/device-code")
    @idempotent
    def device_code(self, request: Request) -> Reply:
        """Make a code that signs in another device

        It lasts ten minutes. Give `scopes` for a code that is to be typed into an app.
        """
        made = sign_in_codes.make_device_code(self.caller, **self.body(Limits))
        return reply(DeviceCode(*made), 201, secret=True)

    @documented("recoverPlayer", body=Recovery, answer=shapes.PlayerWithToken, status=201)
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    @idempotent
    @counts_wrong_codes
    def recover(self, request: Request) -> Reply:
        """Sign in with a recovery code or a device code

        It needs no token, and gives a new one. An account that has all the tokens that it may have
        loses its oldest.
        """
        body = self.body(Recovery)
        player, token, scopes = sign_in_codes.recover(body["code"], body["label"])
        signed_in = shapes.PlayerWithToken.of(player, token, scopes)
        return reply(signed_in, 201, location=self.link(f"players/{player.id}"), secret=True)
