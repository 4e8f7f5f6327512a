from api.http.routes import Route
from api.matches import creating, playing, reading

ROUTES = [
    Route("/matches/{id}/actions", playing.Actions),
    Route("/matches", creating.Matches),
    Route("/matches/{id}", reading.Match),
    Route("/matches/{id}/events", reading.Events),
    Route("/matches/{id}/hint", reading.Hints),
    Route("/matches/{id}/join", playing.Join),
    Route("/matches/{id}/leave", playing.Leave),
    Route("/matches/{id}/resign", playing.Resign),
    Route("/matches/{id}/undo", playing.Undo),
    Route("/matches/{id}/rematch", creating.Rematch),
    Route("/matches/{id}/fork", creating.Fork),
]
