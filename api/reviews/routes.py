from api.http.routes import Route
from api.reviews import views

ROUTES = [Route("/matches/{id}/review", views.Review)]
