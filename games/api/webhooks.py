"""An account's webhooks, and their deliveries."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from games.api.leagues.sealed_answers import idempotent_and_sealed
from games.models import webhook as models
from games.webhooks import endpoints
from games.webhooks.documents import CreatedWebhook, Webhook, WebhookDelivery
from players.api.idempotent import idempotent
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource, id_in_path
from players.core.api.fields import Body, Text
from players.core.api.openapi import documented
from players.core.api.pages import Page, PageQuery, page_of
from players.core.problems import NotFound


class NewWebhook(Body):
    url = Text(max_length=models.LONGEST_URL, help_text="Public, and best `https`.")
    types = serializers.ListField(
        child=serializers.ChoiceField(
            models.TYPES, error_messages={"invalid_choice": f"Give {' or '.join(models.TYPES)}."}
        ),
        required=False,
        min_length=1,
        max_length=10,
        help_text="If left out, `match.moved` and `league.changed`.",
    )


class Webhooks(Resource):
    @documented("listWebhooks", query=PageQuery, answer=Page[Webhook])
    def list(self, request: Request) -> Reply:
        """List your webhooks

        A limited token sees only those that it made.
        """
        return reply(
            page_of(
                request,
                self.query(PageQuery),
                endpoints.webhooks_seen_by(self.caller),
                ("created_at", "id"),
                lambda rows: [Webhook.of(row) for row in rows],
            )
        )

    @documented("createWebhook", body=NewWebhook, answer=CreatedWebhook, status=201)
    @idempotent_and_sealed
    def create(self, request: Request) -> Reply:
        """Add a webhook

        From now on it is sent the events of your matches, and the changes of the leagues that you
        manage, signed as Standard Webhooks 1.0 describes. Revoking this token turns it off.
        """
        asked = self.body(NewWebhook)
        row = endpoints.create_webhook(self.caller.id, **asked, token_id=self.caller.token_id)
        location = self.link(f"players/me/webhooks/{row.id}")
        return reply(CreatedWebhook.of(row, secret=row.secret), 201, location=location, secret=True)

    @documented("getWebhook", answer=Webhook)
    def retrieve(self, request: Request, id: str) -> Reply:
        """Read a webhook"""
        return reply(Webhook.of(self._mine(id)))

    @documented("deleteWebhook", status=204)
    def destroy(self, request: Request, id: str) -> HttpResponse:
        """Delete a webhook"""
        endpoints.delete_webhook(self._mine(id))
        return HttpResponse(status=204)

    @documented("enableWebhook", answer=Webhook)
    @action(["post"], detail=True)
    @idempotent
    def enable(self, request: Request, id: str) -> Reply:
        """Turn a webhook on again

        It goes on from the present. Its `gaps` say what it missed.
        """
        row = self._mine(id)
        self.body(Body)
        endpoints.turn_on(row, self.caller.token_id)
        return reply(Webhook.of(row))

    @documented("testWebhook", answer=WebhookDelivery, status=202)
    @action(["post"], detail=True)
    @idempotent
    def test(self, request: Request, id: str) -> Reply:
        """Send a test

        It has the type `webhook.test`. The list of deliveries says how it went.
        """
        return reply(WebhookDelivery.of(endpoints.send_a_test(self._to_send_to(id))), 202)

    @documented("listWebhookDeliveries", query=PageQuery, answer=Page[WebhookDelivery])
    @action(["get"], detail=True)
    def deliveries(self, request: Request, id: str) -> Reply:
        """List a webhook's deliveries, newest first"""
        rows = self._mine(id).deliveries.select_related("league")
        return reply(
            page_of(
                request,
                self.query(PageQuery),
                rows,
                ("-created_at", "-id"),
                lambda rows: [WebhookDelivery.of(row) for row in rows],
            )
        )

    @documented("resendWebhookDelivery", answer=WebhookDelivery, status=202)
    @action(["post"], detail=True, url_path="deliveries/(?P<delivery>[^/]+)/resend")
    @idempotent
    def resend(self, request: Request, id: str, delivery: str) -> Reply:
        """Send a delivery again

        It has the same `webhook-id` and the same events or change.
        """
        again = endpoints.send_again(self._to_send_to(id), id_in_path(delivery, "delivery"))
        return reply(WebhookDelivery.of(again), 202)

    def _mine(self, id: str) -> models.Webhook:
        seen = endpoints.webhooks_seen_by(self.caller)
        if row := seen.filter(id=id_in_path(id, "webhook")).first():
            return row
        raise NotFound(endpoints.NO_SUCH_WEBHOOK)

    def _to_send_to(self, id: str) -> models.Webhook:
        row = self._mine(id)
        self.body(Body)
        self.spend("webhook_sends")
        return row
