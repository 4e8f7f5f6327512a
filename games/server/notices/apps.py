from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "games.server.notices"

    def ready(self) -> None:
        from games.server.notices import channels
        from games.server.webhooks import deliveries

        deliveries.CHANNELS.update(channels.ALL)
