from api.http.routes import Route
from api.streams import views

ROUTES = [
    Route("/matches/{id}/wait", views.Wait),
    Route("/matches/{id}/stream", views.MatchStream),
    Route("/me/stream", views.AccountStream),
]
