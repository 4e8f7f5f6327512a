"""Tournaments on a real server: the stream, a worker that is killed, and the manual's examples."""

import json
import re
import secrets

from games.record.verify import verify
from games.tournament.performance import estimate
from tests.support.environment import clean_environment, program
from tests.support.live import Remote
from tests.support.manual import blocks, paste, text
from tests.support.stack import wait_until
from tests.support.tournaments import create, do, pairings, read, running, table


def organizer_on(server):
    organizer = Remote(server.url, sign_up=False)
    credentials = {"username": f"p{secrets.token_hex(6)}", "password": "a long password"}
    organizer.token = organizer.post("/accounts", credentials)["token"]
    return organizer


def test_the_stream_tells_of_each_change_and_closes_at_the_end(server):
    organizer, ada, ben = organizer_on(server), Remote(server.url), Remote(server.url)
    cup = create(organizer, ada, visibility="private")
    path = f"/tournaments/{cup['id']}/stream"
    with ada.stream(path) as messages, ada.stream("/me/stream") as mine:
        assert next(messages)[:2] == ("tournament", read(ada, cup))
        do(ben, cup, "join", {"invite": cup["invite"]})
        assert next(messages).data["entrant_count"] == 2
        do(organizer, cup, "start")
        match = next(message.data for message in mine if message.event == "match")
        assert match["tournament_id"] == cup["id"]
        with organizer.stream(f"/matches/{match['id']}/stream") as watched:
            ada.do(match, "resign")
            assert list(watched)[-1].data["status"] == "finished"
        *_, last = messages
    assert (last.data["status"], last.data["invite"]) == ("finished", None)
    assert ada.send("GET", path, headers={"Last-Event-ID": str(last.id)}).status_code == 204


def test_the_stream_of_a_private_one_ends_for_one_who_is_removed(server):
    organizer, ada = organizer_on(server), Remote(server.url)
    cup = create(organizer, ada, visibility="private")
    with ada.stream(f"/tournaments/{cup['id']}/stream") as messages:
        next(messages)
        do(organizer, cup, "remove", {"username": ada.id})
        assert list(messages) == []


def test_a_worker_that_is_killed_while_it_starts_a_round_loses_and_doubles_nothing(start_stack):
    server = start_stack(parts=["web", "webhooks", "sweeper"])
    organizer = organizer_on(server)
    cup = create(organizer, format="swiss", entrants="bots", matches_per_pairing=20, at_once=20)
    for number in range(10):
        organizer.post("/bots", {"username": f"bot{number}"})
        do(organizer, cup, "join", {"bot": f"bot{number}"})
    do(organizer, cup, "start")
    wait_until(lambda: read(organizer, cup)["matches_running"])
    server.restart("webhooks", "sweeper")
    wait_until(lambda: read(organizer, cup)["matches_running"] == 100)
    recorded = [match["id"] for pairing in pairings(organizer, cup) for match in pairing["matches"]]
    assert sorted(recorded) == sorted(match["id"] for match in running(organizer, cup))
    assert len(table(organizer, cup)) == 10


def test_the_manuals_contest(server, tmp_path):
    program("curl")
    script = "".join(blocks("docs/competitions.md", "sh", "A contest of bots"))
    done = paste(["bash", "-ec", script], tmp_path, clean_environment() | {"TATAMI_URL": server.url})
    assert done.returncode == 0, done.stderr
    standings = json.loads((tmp_path / "standings.json").read_text())["results"]
    assert sorted((row["kind"], row["played"]) for row in standings) == [("ai", 2), ("bot", 2), ("bot", 2)]
    exports = map(json.loads, (tmp_path / "contest.jsonl").read_text().splitlines())
    assert [verify(export).lineage[0].match.result.reason for export in exports] == ["completed"] * 3


def test_the_manuals_intervals():
    page = text("docs/competitions.md")
    rows = re.findall(r"^\| (\d+) of (\d+) \| ([\d.]+) \| ([\d.]+) to ([\d.]+) \|", page, re.MULTILINE)
    assert len(rows) == 3
    for won, played, *figures in rows:
        share, interval = estimate([1] * int(won) + [0] * (int(played) - int(won)))
        assert [round(each, 2) for each in (share, *interval)] == list(map(float, figures))
