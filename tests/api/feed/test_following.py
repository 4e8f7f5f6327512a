"""Following the feed of a real server."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import islice

import pytest
from tatami_client import Client

from tests.rigs.served import Served
from tests.support.environment import ROOT, clean_environment, program
from tests.support.live import Remote
from tests.support.manual import blocks, paste
from tests.support.matches import play
from tests.support.stack import wait_until


def of(match, entries):
    """The server is shared with other tests."""
    return (each for each in entries if each.get("match_id") == match["id"])


def test_a_stream_a_long_poll_and_the_sdk_bring_what_comes_and_resume(server):
    ada, nobody = Remote(server.url), Remote(server.url, sign_up=False)
    start = nobody.get("/feed?after=latest")["cursor"]
    match = ada.create(visibility="public")
    with nobody.stream(f"/feed/stream?after={start}") as stream, Client(server.url) as client:
        followed = of(match, client.feed(start))
        entries = of(
            match, (each.data for each in stream if (each.event, each.id) == ("entry", each.data["cursor"]))
        )
        told = list(islice(entries, 2))
        with ThreadPoolExecutor() as pool:
            third = pool.submit(lambda: list(islice(followed, 3)))
            ada.act(match)
            told.append(next(entries))
            assert third.result() == told
        client.close()
        assert list(followed) == []
    assert [each["event"]["type"] for each in told] == ["created", "started", "action"]
    with nobody.stream(f"/feed/stream?after={start}", {"Last-Event-ID": told[1]["cursor"]}) as stream:
        assert next(of(match, (each.data for each in stream))) == told[2]
    quiet = nobody.get(f"/feed?after={told[2]['cursor']}&wait=0.1")
    assert list(of(match, quiet["results"])) == []


def test_the_pages_examples_work_as_pasted(server, tmp_path):
    program("curl"), program("jq")
    Remote(server.url).create(visibility="public")
    env = clean_environment() | {"TATAMI_URL": server.url}
    [shell], [python] = (
        blocks("docs/analysis.md", "sh", "Following a server live"),
        blocks("docs/analysis.md", "python", "Following a server live"),
    )
    done = paste(["bash", "-ec", shell.replace("http://127.0.0.1:8000", server.url)], tmp_path, env)
    assert json.loads(done.stdout).keys() == {"results", "cursor", "next"}
    assert "'started'" in paste(["python", "-c", python], tmp_path, env).stdout


@contextmanager
def mirroring(url, file):
    with subprocess.Popen([sys.executable, ROOT / "examples/mirror/mirror.py", url, file]) as process:
        try:
            yield
        finally:
            process.kill()


def copied(file, statement):
    with closing(sqlite3.connect(file)) as db, suppress(sqlite3.OperationalError):
        return db.execute(statement).fetchall()


def await_copy(file, visitor, players):
    def events():
        rows = copied(file, "SELECT match_id, event FROM events ORDER BY 1, version") or []
        return [(id, json.loads(event)) for id, event in rows]

    right = [
        (match["id"], {name: value for name, value in event.items() if name != "text"})
        for match in sorted(visitor.all("/matches"), key=lambda match: match["id"])
        for event in visitor.events(match)
    ]
    wait_until(lambda: events() == right and dict(copied(file, "SELECT * FROM players")) == players)


@pytest.mark.slow
def test_the_mirror_equals_the_server_after_each_of_them_and_postgres_was_killed(tmp_path):
    file = tmp_path / "copy.sqlite"
    with Served(tmp_path, clean_environment()) as served:
        ada, ben, visitor = Remote(served.url), Remote(served.url), Remote(served.url, sign_up=False)
        match = ada.create(visibility="public")
        ben.create(visibility="public")
        with mirroring(served.url, file):
            await_copy(file, visitor, {ada.id: ada.username, ben.id: ben.username})
            play(match, ada, moves=5)
        with mirroring(served.url, file):
            play(match, ada, moves=5)
            served.kill("everything")
            play(match, ada, moves=5)
            ben.call("DELETE", "/me")
            await_copy(file, visitor, {ada.id: ada.username, ben.id: None})
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("UPDATE progress SET cursor = '1-0-aaaaaaaaaaaa'")
            db.execute("INSERT INTO players VALUES ('discarded', 'zed')")
        with mirroring(served.url, file):
            await_copy(file, visitor, {ada.id: ada.username, ben.id: None})
    assert len(list(tmp_path.glob("copy.sqlite.*"))) == 1
