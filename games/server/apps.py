from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class ServerConfig(AppConfig):
    name = "games.server"

    def ready(self) -> None:
        autodiscover_modules("receivers")
