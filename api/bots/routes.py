from api.bots.views import BotsView, BotTokenView
from api.http.routes import Route

ROUTES = [
    Route("/bots", BotsView),
    Route("/bots/{name}/token", BotTokenView),
]
