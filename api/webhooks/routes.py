from api.http.routes import Route
from api.webhooks.views import DeliveriesView, WebhooksView, WebhookView

ROUTES = [
    Route("/webhooks", WebhooksView),
    Route("/webhooks/{id}", WebhookView),
    Route("/webhooks/{id}/deliveries", DeliveriesView),
]
