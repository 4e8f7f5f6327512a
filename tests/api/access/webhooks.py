from tests.api.access import HIDDEN, SERVED, Access


def prepare(ada, own):
    own.webhook = ada.post("/webhooks", {"url": "https://hooks.test/"})


def table(own):
    return {
        "listWebhooks": Access("manage", SERVED, "/webhooks"),
        "createWebhook": Access("manage", HIDDEN, "/webhooks", {"url": "https://hooks.test/", "bot": "robo"}),
        "deleteWebhook": Access("manage", HIDDEN, f"/webhooks/{own.webhook['id']}"),
        "listWebhookDeliveries": Access("manage", HIDDEN, f"/webhooks/{own.webhook['id']}/deliveries"),
    }
