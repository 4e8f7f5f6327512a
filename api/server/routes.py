from api.http.routes import Route
from api.server.views import Server

ROUTES = [Route("/server", Server)]
