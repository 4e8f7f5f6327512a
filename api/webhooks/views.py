from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.webhooks.shapes import (
    NewWebhook,
    Webhook,
    WebhookDelivery,
    WebhookWithSecret,
    show_delivery,
    show_webhook,
    show_with_secret,
)
from games.server.accounts.rates import Policy
from games.server.webhooks import subscriptions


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
