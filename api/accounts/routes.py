from api.accounts.views import AccountsView, LoginView, LogoutView, MeView, MyDataView
from api.http.routes import Route

ROUTES = [
    Route("/accounts", AccountsView),
    Route("/login", LoginView),
    Route("/logout", LogoutView),
    Route("/me", MeView),
    Route("/me/data", MyDataView),
]
