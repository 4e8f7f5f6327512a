"""Getting matches into the situations that tests are about."""

import json
from itertools import count

from tests.games.recorded import RECORDED
from tests.support.background import work

BERRY = "strawberry-ninja"
DOJO = {"type": "visit_dojo"}
SHORTEST = {
    game: min(
        (record for record in RECORDED if record["game"] == game), key=lambda record: len(record["actions"])
    )
    for game in ("ninjato", "strawberry-ninja")
}


def run_workers(*queues):
    """Do all that is due, as the workers would, but in this process and transaction."""
    from server.matches.workers import counters

    jobs = {"quick": ("deadline", "quick"), "search": ("search",)}
    work(*(name for queue in queues or jobs for name in jobs[queue]), "retry")
    counters.flush()


def seated(*players, game="ninjato", others=(), **settings):
    """A running match of these accounts, in this order, and any AI seats after them."""
    seats = ["me", *(f"@{player.username}" for player in players[1:]), *others]
    match = players[0].create(game, seats, **settings)
    for player in players[1:]:
        player.do(match, "join")
    return players[0].read(match)


def turn(match, *players):
    """The player to act, and the match as they see it."""
    current = players[0].read(match)
    player = next(p for p in players if p.id == current["seats"][current["to_act"]]["account_id"])
    return player, player.read(match)


def play(match, *players, moves=1, until=None):
    """Make first legal actions, `moves` times or `until(match)`. Returns the last mover's view."""
    for made in count():
        if until(match) if until else made == moves:
            break
        player, match = turn(match, *players)
        match = player.act(match)
    return match


def all_decided(match, *players):
    """Play until each has made a decision, so that their leaving no longer aborts the match."""
    waiting = {player.id for player in players}
    while waiting:
        if any(seat["level"] for seat in match["seats"]):
            run_workers()
        player, match = turn(match, *players)
        match = player.act(match)
        waiting.discard(player.id)
    return match


def recorded(player, record=SHORTEST["strawberry-ninja"], moves=None, **settings):
    """A recorded game as a pass-and-play match, played to its end or for so many moves."""
    match = player.create(
        record["game"], ["me"] * record["seats"], options=record["options"], seed=record["seed"], **settings
    )
    for action in record["actions"][:moves]:
        match = player.act(match, action)
    return match


def say(player, match, text):
    return player.do(match, "messages", {"text": text})


def timeless(match):
    return {name: value for name, value in match.items() if name != "server_time"}


def types(events):
    return [event["type"] for event in events]


def exported(player, match):
    return player.get(f"/matches/{match['id']}/export")


def lines(response):
    assert response.status_code == 200, response.content
    return [json.loads(line) for line in response.content.splitlines()]
