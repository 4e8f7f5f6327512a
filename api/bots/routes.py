from api.bots.views import BotsView, BotTokenView, BotView
from api.http.routes import Route

ROUTES = [
    Route("/bots", BotsView),
    Route("/bots/{name}", BotView),
    Route("/bots/{name}/token", BotTokenView),
]
