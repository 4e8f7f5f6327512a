from api.games import views
from api.http.routes import Route

ROUTES = [
    Route("/games", views.Games),
    Route("/games/{game}", views.OneGame),
    Route("/games/{game}/rules", views.GameRules),
    Route("/games/{game}/editions", views.Editions),
    Route("/games/{game}/editions/{id}", views.OneEdition),
    Route("/games/{game}/editions/{id}/cards", views.Cards),
]
