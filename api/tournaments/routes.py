from api.http.routes import Route
from api.tournaments import commands, reading, streaming

ROUTES = [
    Route("/tournaments", commands.Tournaments),
    Route("/tournaments/{id}", reading.OneTournament),
    Route("/tournaments/{id}/standings", reading.Standings),
    Route("/tournaments/{id}/rounds", reading.Rounds),
    Route("/tournaments/{id}/stream", streaming.TournamentStream),
    Route("/tournaments/{id}/join", commands.Join),
    Route("/tournaments/{id}/leave", commands.Leave),
    Route("/tournaments/{id}/start", commands.Start),
    Route("/tournaments/{id}/cancel", commands.Cancel),
    Route("/tournaments/{id}/remove", commands.Remove),
]
