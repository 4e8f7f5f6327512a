"""What the webhook routes take and answer."""

from datetime import datetime
from typing import Annotated, Literal, cast

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from api.http.inputs import Input
from games.server.webhooks import models
from games.server.webhooks.destinations import DisabledReason, Format
from games.server.webhooks.outbox import Kind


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
