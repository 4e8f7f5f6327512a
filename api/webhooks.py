"""The caller's webhooks and their deliveries."""

from datetime import datetime
from functools import partial
from typing import Annotated, Literal, cast

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.http.routes import Route
from server.accounts.rates import Policy
from server.notices.outbox import Kind
from server.notices.webhooks import models, subscriptions
from server.notices.webhooks.destinations import DisabledReason, Format


class NewWebhook(Input, frozen=True):
    url: Annotated[str, Meta(max_length=2000, description="An http or https URL on a public address.")]
    events: Annotated[
        Annotated[tuple[Kind, ...], Meta(min_length=1)] | UnsetType,
        Meta(description="By default all but `message`; if `standard`: `invited`, `your_turn`, `finished`."),
    ] = UNSET
    format: Format = "standard"
    bot: Annotated[str | None, Meta(description="The name of a bot of yours, to hear of its matches.")] = None


class Webhook(Struct):
    """A URL that is told of one account's matches: yours, or those of the bot named in `bot`."""

    id: str
    url: str
    format: Format
    events: list[Kind]
    account_id: str
    bot: str | None
    status: Literal["active", "disabled"]
    disabled_reason: DisabledReason | None
    created_at: datetime


class WebhookWithSecret(Webhook):
    """A new webhook. `secret` verifies its deliveries, and is not shown again."""

    secret: str


class WebhookDelivery(Struct):
    """One notice and its latest attempt. `id` is what the receiver sees as `webhook-id`."""

    id: str
    event: Kind
    match_id: str
    version: int
    status: Literal["pending", "delivered", "failed"]
    attempts: int
    response_status: int | None
    error: str | None
    created_at: datetime
    attempted_at: datetime | None
    next_attempt_at: datetime | None


def show_webhook(webhook: models.Destination) -> Webhook:
    return Webhook(
        id=webhook.id,
        url=webhook.address,
        format=cast(Format, webhook.channel),
        events=cast(list[Kind], webhook.events),
        account_id=webhook.account.id,
        bot=webhook.account.username if webhook.account.kind == "bot" else None,
        status="disabled" if webhook.disabled_reason else "active",
        disabled_reason=cast(DisabledReason | None, webhook.disabled_reason),
        created_at=webhook.created_at,
    )


def show_with_secret(webhook: models.Destination) -> WebhookWithSecret:
    return WebhookWithSecret(**asdict(show_webhook(webhook)), secret=webhook.secret)


def show_delivery(delivery: models.Delivery) -> WebhookDelivery:
    return WebhookDelivery(
        id=delivery.id,
        event=cast(Kind, delivery.event),
        match_id=delivery.match_id,
        version=delivery.version,
        status="delivered" if delivery.delivered else "pending" if delivery.due_at else "failed",
        attempts=delivery.attempts,
        response_status=delivery.response_status,
        error=delivery.error,
        created_at=delivery.created_at,
        attempted_at=delivery.attempted_at,
        next_attempt_at=delivery.due_at,
    )


class WebhooksView(Endpoint):
    @Operation("listWebhooks", {200: Page[Webhook]}, scope="manage", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List your webhooks and your bots', newest first."""
        return self.page(query, newest_first(partial(subscriptions.listed, caller_of(request))), show_webhook)

    @Operation(
        "createWebhook",
        {201: WebhookWithSecret},
        scope="manage",
        body=NewWebhook,
        cost="heavy",
        per_account=[Policy("new_webhooks", 30, 60)],
    )
    def post(self, request: Request, body: NewWebhook) -> Response:
        """Have a URL told when you, or a bot of yours, are invited, are to act or have finished.

        A `standard` delivery is signed as a Standard Webhook, and holds no game state. The other formats
        are a sentence and a link, as that service takes them.
        """
        webhook = subscriptions.create(
            caller_of(request), body.url, body.format, body.events or None, body.bot
        )
        return Response(show_with_secret(webhook), 201)


class WebhookView(Endpoint):
    @Operation("deleteWebhook", {204: None}, scope="manage", cost="light")
    def delete(self, request: Request, id: str) -> Response:
        """Delete a webhook, with the deliveries that wait for it."""
        subscriptions.delete(caller_of(request), id)
        return Response(status=204)


class DeliveriesView(Endpoint):
    @Operation(
        "listWebhookDeliveries", {200: Page[WebhookDelivery]}, scope="manage", query=PageQuery, cost="light"
    )
    def get(self, request: Request, id: str, query: PageQuery) -> Response:
        """List a webhook's deliveries of the last week, newest first."""
        history = partial(subscriptions.history, caller_of(request), id)
        return self.page(query, newest_first(history), show_delivery)


ROUTES = [
    Route("/webhooks", WebhooksView),
    Route("/webhooks/{id}", WebhookView),
    Route("/webhooks/{id}/deliveries", DeliveriesView),
]
