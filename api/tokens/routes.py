from api.http.routes import Route
from api.tokens.views import StreamTicketsView, TokensView, TokenView

ROUTES = [
    Route("/tokens", TokensView),
    Route("/tokens/{id}", TokenView),
    Route("/stream-tickets", StreamTicketsView),
]
