from api.http.routes import Route
from api.tournaments import commands, reading, streaming

ROUTES = [
    Route("/tournaments", commands.Tournaments),
    Route("/tournaments/{id}", commands.OneTournament),
    Route("/tournaments/{id}/standings", reading.Standings),
    Route("/tournaments/{id}/rounds", reading.Rounds),
    Route("/tournaments/{id}/history", reading.History),
    Route("/tournaments/{id}/stream", streaming.TournamentStream),
    Route("/tournaments/{id}/join", commands.Join),
    Route("/tournaments/{id}/leave", commands.Leave),
    Route("/tournaments/{id}/start", commands.Start),
    Route("/tournaments/{id}/cancel", commands.Cancel),
    Route("/tournaments/{id}/remove", commands.Remove),
    Route("/tournaments/{id}/readmit", commands.Readmit),
    Route("/tournaments/{id}/next-round", commands.NextRound),
    Route("/me/entries", reading.OwnEntries),
]
