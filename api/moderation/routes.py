from api.http.routes import Route
from api.moderation import views

ROUTES = [
    Route("/reports", views.NewReports),
    Route("/moderation/reports", views.Reports),
    Route("/moderation/reports/{id}/accuracy", views.ReportAccuracy),
    Route("/moderation/accounts", views.Accounts),
    Route("/moderation/actions", views.Actions),
]
