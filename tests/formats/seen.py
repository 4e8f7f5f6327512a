"""What a user is shown of a server's data, which must read the same in every later release."""

import gzip
import json

# The time of day, and what the server's sweeping or a later release may rightly change.
PASSING = {"server_time", "deadline", "last_used_at"}


def answer(player, path):
    """What a GET gives; of a list, the items of all its pages."""
    # The first release's notes name a log without the query by which it was read.
    path += "?include=state" if path.endswith("/events") else ""
    body = player.get(path)
    return player.all(path) if {"results", "next"} <= body.keys() else body


def matches_seen(ada):
    """By the routes of the first release."""
    seen = {path: answer(ada, path) for path in ("/me", "/players/ada", "/bots", "/leaderboards/ninjato")}
    for listed in ada.all("/matches?mine=true"):
        path = f"/matches/{listed['id']}"
        seen[path] = answer(ada, path)
        # Sentences may be reworded.
        seen[f"{path}/events?include=state"] = _without({"text"}, ada.all(f"{path}/events?include=state"))
    return _without(PASSING, seen)


def club_seen(ada):
    """By the routes of the second."""
    paths = ["/tokens", "/blocks", "/devices", "/webhooks", "/tournaments", "/players/ben/ratings/ninjato"]
    paths += [f"/players/{name}/stats?game={game}" for name in ("ada", "ben") for game in _games(ada)]
    paths += ["/moderation/reports", "/moderation/actions", "/moderation/accounts?q=eve"]
    for cup in ada.all("/tournaments"):
        paths += [f"/tournaments/{cup['id']}{part}" for part in ("", "/standings", "/rounds")]
    seen = {path: answer(ada, path) for path in paths}
    seen["/server"] = {name: ada.get("/server")[name] for name in ("signing_keys", "web_push_key")}
    for listed in ada.all("/matches?mine=true"):
        path = f"/matches/{listed['id']}"
        if ada.send("GET", f"{path}/messages").is_success and (said := ada.all(f"{path}/messages")):
            seen[f"{path}/messages"] = said
        if (review := ada.send("GET", f"{path}/review")).is_success:
            # The rest is worked out from these, by the engine of the day.
            seen[f"{path}/review"] = {name: review.json()[name] for name in ("status", "engine", "moves")}
    return _without(PASSING, seen)


def assert_still_seen(ada, seen):
    for path, then in seen.items():
        now = answer(ada, path)
        if path.startswith("/leaderboards/"):
            now, then = _accounts_ratings(now), _accounts_ratings(then)
        if path == "/players/ada/stats?game=ninjato" and "trend" not in then:
            # That release also counted her two matches on one screen, which have no opponent.
            then = {"matches": then["matches"] - 2, "head_to_head": then["head_to_head"]}
        _assert_holds(now, then, path)
    assert all(f"/matches/{listed['id']}" in seen for listed in ada.all("/matches?mine=true"))


def unpacked(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


def _accounts_ratings(leaderboard):
    """The AI levels' rows, and so the ranks, follow from the release and not from what was stored."""
    return _without({"rank"}, [row for row in leaderboard if row["kind"] != "ai"])


def _games(ada):
    return [game["id"] for game in ada.all("/games")]


def _without(names, value):
    if isinstance(value, dict):
        return {name: _without(names, each) for name, each in value.items() if name not in names}
    return [_without(names, each) for each in value] if isinstance(value, list) else value


def _assert_holds(now, then, where):
    """Answers may have grown."""
    if isinstance(then, dict):
        for name, value in then.items():
            _assert_holds(now[name], value, f"{where}/{name}")
    elif isinstance(then, list):
        for index, (item, value) in enumerate(zip(now, then, strict=True)):
            _assert_holds(item, value, f"{where}/{index}")
    else:
        assert now == then, where
