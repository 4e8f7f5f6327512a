"""Keep what this release stores and promises, for every later one to be tested against.

    python -m tests.formats.freeze N

This plays a few matches of every kind on a scratch server, and writes `tests/formats/N/`.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from tests.rigs.served import Served, clean_environment
from tests.support.commands import succeeds
from tests.support.live import Remote
from tests.support.matches import SHORTEST, all_decided, exported, play, recorded, seated

PASSWORD = "a password of format tests"
EDITION = b'[field]\nclover = { effect = "nap", copies = 6 }\nburrow = { effect = "tunnel", copies = 4 }\n'


def finish(player, match):
    while not (match := player.read(match, "/wait"))["ended_at"]:
        if match["legal_actions"]:
            player.act(match, player.read(match, "/hint")["hints"][0]["action"])
    return match


def populate(ada, ben):
    ninjato = recorded(ada, SHORTEST["ninjato"], visibility="public")
    recorded(ada, visibility="private")
    undone = ada.act(ada.create(), {"type": "visit_dojo"})
    ada.do(play(ada.do(undone, "undo", {"version": undone["version"]}), ada, moves=4), "resign")
    fork = ada.do(play(ada.do(ninjato, "fork", {"at": 30, "seats": ["me", "me"]}), ada, moves=5), "resign")
    ada.post("/imports", exported(ada, fork))
    edition = ada.post("/games/strawberry-ninja/editions", EDITION)["id"]
    finish(ada, ada.create("strawberry-ninja", ["me", "ai:easy"], edition=edition))
    rated = all_decided(seated(ada, ben, rated=True), ada, ben)
    ben.do(rated, "resign")
    ben.do(ada.do(rated, "rematch"), "leave")
    timed = ada.act(ada.create("strawberry-ninja", ["me"], clock={"move_seconds": 1, "bank_seconds": 1}))
    while not timed["ended_at"]:
        timed = ada.read(timed, f"/wait?after={timed['version']}")
    table = ada.create(seats=["me", "link", "open"])
    ben.do(table, "join", {"invite": table["invite"]})
    ben.do(table, "leave")
    ada.do(table, "leave")
    play(seated(ada, ben, clock=None), ada, ben, moves=9)
    ada.post("/bots", {"username": "adabot"})
    ada.post("/tokens", {"name": "reader", "scopes": ["read"]})


def what_users_see(ada):
    """Everything that must read the same from the stored database, in any release."""
    seen = {path: ada.all(path) for path in ("/bots", "/leaderboards/ninjato")}
    seen |= {path: ada.get(path) for path in ("/me", "/players/ada")}
    for listed in ada.all("/matches?mine=true"):
        path = f"/matches/{listed['id']}"
        seen[path] = {name: value for name, value in ada.get(path).items() if name != "server_time"}
        # Sentences may be reworded.
        events = ada.all(f"{path}/events?include=state")
        seen[f"{path}/events"] = [{name: event[name] for name in event if name != "text"} for event in events]
    return seen


def main(number):
    folder = Path(__file__).with_name(number)
    folder.mkdir(exist_ok=True)

    def keep(name, content):
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o711)
        with Served(Path(scratch), clean_environment()) as served:
            ada, ben = (Remote(served.url) for _ in range(2))
            for player, name in ((ada, "ada"), (ben, "ben")):
                player.username = player.call("PATCH", "/me", {"username": name, "password": PASSWORD})[
                    "username"
                ]
            served.kill("everything")  # so that the record holds an outage
            populate(ada, ben)
            keep("exports.jsonl", ada.send("GET", "/exports?mine=true").content)
            keep("seen.json", json.dumps({"token": ada.token, "seen": what_users_see(ada)}).encode())
            keep("openapi.json", ada.send("GET", f"{served.url}/openapi.json").content)
            (folder / "edition.toml").write_bytes(EDITION)
            (folder / "database.dump").unlink(missing_ok=True)
            succeeds("backup", folder / "database.dump", "--data", served.folder.path)


if __name__ == "__main__":
    main(*sys.argv[1:])
