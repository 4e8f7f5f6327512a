"""Write bots and clients for a Tatami game server."""

from tatami_client.client import Client
from tatami_client.command import main
from tatami_client.errors import TatamiError
from tatami_client.runner import Runner, run
from tatami_client.shapes import Action, Challenge, Clock, Match, QueueRequest, Result, Seat
from tatami_client.signing_in import sign_in

__all__ = [
    "Action",
    "Challenge",
    "Client",
    "Clock",
    "Match",
    "QueueRequest",
    "Result",
    "Runner",
    "Seat",
    "TatamiError",
    "main",
    "run",
    "sign_in",
]
