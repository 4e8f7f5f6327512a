"""The queue's routes."""

from api.http.routes import Route
from api.queue.views import Queue, QueuedEntry

ROUTES: list[Route] = [Route("/queue", Queue), Route("/queue/{id}", QueuedEntry)]
