"""A real backup and restore, under clients that keep running."""

import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from tatami_client import Client, TatamiError
from tatami_client.agent import Agent, Mistake

from games.record.verify import verify
from tests.support.bots import hasty, new_bot, new_player, running, seat_of
from tests.support.commands import refused
from tests.support.environment import ROOT, program
from tests.support.restores import back_up, restore
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow

FOLLOWER = """
const { Client } = await import(process.argv[1]);
for await (const match of new Client({ url: process.argv[2], timeout: 60 }).follow(process.argv[3]))
  console.log(JSON.stringify(match));
"""


def follow_in_node(cleanup, url, match):
    """The list of all that the JavaScript SDK has shown of the match so far."""
    command = [program("node"), "--input-type=module", "-e", FOLLOWER]
    arguments = [ROOT / "sdk/js/src/client.js", url, match["id"]]
    node = cleanup.enter_context(subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE))
    cleanup.callback(node.kill)
    shown = []
    threading.Thread(target=lambda: shown.extend(map(json.loads, node.stdout)), daemon=True).start()
    return shown


def play_until(person, match, stop):
    while not stop(match := person.wait(match["id"])):
        person.act(match, hasty(match))
    return match


def ended(person, match):
    return play_until(person, match, lambda match: match["ended_at"])


def test_clients_carry_on_after_a_restore(start_stack, tmp_path):
    parts = ["web", "sweeper"]
    stack = start_stack(parts=parts)
    with ExitStack() as cleanup:
        pool = cleanup.enter_context(ThreadPoolExecutor())
        person, bot, entrant = (cleanup.enter_context(new(stack)) for new in (new_player, new_bot, new_bot))
        reader = cleanup.enter_context(Client(stack.url, "", patience=None))
        ends, seats = [], [seat_of(bot), "me"]
        cleanup.enter_context(running(bot, hasty, on_end=ends.append, history=True, at_once=3))

        def begin(game):
            return person.wait(person.create_match(game=game, seats=seats, visibility="public")["id"])

        held = person.resign(begin("strawberry-ninja")["id"])
        revived, followed = begin("strawberry-ninja"), begin("ninjato")
        cup = person.create_tournament("Cup", "ninjato", "round_robin", entrants="bots")["id"]
        held_export = list(person.exports())[-1]["cursor"]
        held_entry = list(reader.feed(follow=False))[-1]["cursor"]
        back_up(stack, tmp_path / "dump")

        # The history that will be lost: one match ends, one goes on, and one begins.
        shown = follow_in_node(cleanup, stack.url, followed)
        feed_follower = pool.submit(lambda: list(reader.feed(held_entry)))
        cleanup.enter_context(running(entrant, hasty, tournament=cup))
        ended(person, revived)
        lost = play_until(person, followed, lambda match: match["version"] > followed["version"] + 3)
        agent = Agent(person)
        agent.look(followed["id"])
        vanished = begin("ninjato")
        lost_export = list(person.exports())[-1]["cursor"]
        waiting = pool.submit(reader.wait, followed["id"], lost["version"] + 100)
        wait_until(lambda: len(ends) == 2 and shown and shown[-1]["version"] == lost["version"])
        wait_until(lambda: person.tournament(cup)["entrant_count"])
        assert "in use" in refused("rewound", env=stack.env)

        said = restore(stack, tmp_path / "dump", parts)
        assert all(words in said for words in ("not rated: 2", "erased", "tokens", "Restored."))

        assert waiting.result(30)["epoch"] != lost["epoch"]
        wait_until(lambda: shown[-1]["epoch"] != lost["epoch"])
        assert shown[-1]["version"] == followed["version"] + 1
        with pytest.raises(TatamiError, match="restore"):
            feed_follower.result(30)
        with httpx.stream(
            "GET",
            f"{stack.api}/matches/{followed['id']}/stream",
            headers={"Last-Event-ID": str(lost["version"])},
        ) as stream:
            assert next(line for line in stream.iter_lines() if line.startswith("id:")) == "id: 1"

        # Once the version is no lower than before, only the epoch tells a move of the lost history.
        again = play_until(person, followed, lambda match: match["version"] >= lost["version"])
        with pytest.raises(TatamiError) as refusal:
            person.act(again | {"epoch": lost["epoch"]}, hasty(again))
        assert refusal.value.code == "stale_version"
        with pytest.raises(Mistake, match="restored from a backup"):
            agent.act(again["id"], again["version"], 1)
        wait_until(lambda: person.tournament(cup)["entrant_count"], what="the bot to enter again")
        wait_until(lambda: shown[-1]["version"] == again["version"])

        # The bot plays the match that it had seen end, and has room for two more once the lost one is gone.
        verify(person.export(ended(person, revived)["id"]))
        assert "restored" in [event["type"] for event in person.events(revived["id"])]
        wait_until(lambda: [match["id"] for match in ends] == [held["id"], revived["id"], revived["id"]])
        pool.submit(lambda: [begin("ninjato"), begin("ninjato")]).result(30)

        assert [export["id"] for export in person.exports(after=held_export)] == [revived["id"]]
        told = [entry for entry in reader.feed(held_entry, follow=False) if entry["type"] == "match_event"]
        assert [entry["event"]["type"] for entry in told[:2]] == ["restored", "restored"]
        assert vanished["id"] not in {entry["match_id"] for entry in told}
        with pytest.raises(TatamiError) as refusal:
            list(person.exports(after=lost_export))
        assert refusal.value.code == "cursor_lost"
