from api.http.routes import Route
from api.records import views

ROUTES = [
    Route("/matches/{id}/export", views.OneExport),
    Route("/exports", views.Exports),
    Route("/imports", views.Imports),
]
