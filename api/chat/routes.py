from api.chat.views import MessagesView
from api.http.routes import Route

ROUTES = [Route("/matches/{id}/messages", MessagesView)]
