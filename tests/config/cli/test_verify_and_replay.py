import gzip
import json
import re
from datetime import datetime, timedelta, timezone

import pytest

from config.cli import replay, verify
from tests.support.commands import refused, run_tatami, succeeds
from tests.support.environment import ROOT
from tests.support.live import Remote

pytestmark = pytest.mark.slow

FORMAT_1 = ROOT / "tests/formats/1"
EXPORT = json.loads(gzip.decompress((FORMAT_1 / "exports.jsonl.gz").read_bytes()).splitlines()[0])
PRETTY = json.dumps(EXPORT, indent=2, sort_keys=True)


def in_another_zone(time):
    return datetime.fromisoformat(time[0]).astimezone(timezone(timedelta(hours=5.5))).isoformat()


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "match.json"
    path.write_text(json.dumps(EXPORT))
    return path


def test_verify_needs_no_server_or_database(file):
    done = run_tatami("verify", file, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, "django.db" in done.stderr) == (0, False)
    assert f"verified. Ninjato, {len(EXPORT['events'])} events" in done.stdout
    assert EXPORT["seed_commitment"] in done.stdout


@pytest.mark.parametrize(
    "content",
    [
        PRETTY.encode(),
        b"\xef\xbb\xbf" + PRETTY.replace("\n", "\r\n").encode(),
        json.dumps(EXPORT).encode("utf-16"),
        json.dumps(json.loads(PRETTY, parse_int=float)).encode(),
        re.sub(r"20\d\d-[-\d]+T[:.\d]+Z", in_another_zone, PRETTY).encode(),
        b"\n\n" + json.dumps(EXPORT).encode() + b"\n\n",
    ],
    ids=["indented", "bom-crlf", "utf-16", "floats", "zone", "blank-lines"],
)
def test_an_export_verifies_however_it_was_saved(file, content, capsys):
    assert verify.main([str(file)]) == 0
    clean = capsys.readouterr().out
    file.write_bytes(content)
    assert (verify.main([str(file)]), capsys.readouterr().out) == (0, clean)


def test_verify_fails_and_names_the_first_wrong_event_of_each_line(file):
    wrong = json.loads(PRETTY)
    wrong["events"][5]["seat"] += 1
    wrong["events"][9]["seat"] += 1
    file.write_text("\n".join(map(json.dumps, (EXPORT, wrong))))
    assert "line 2: NOT verified. /events/5/seat: Event 6 is wrong" in refused("verify", file)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "JSON"), (b"[]", "not a match export"), (PRETTY[:999].encode(), "line")],
)
def test_a_file_that_is_no_export_is_refused_with_the_cause(tmp_path, capsys, content, cause):
    path = tmp_path / "file"
    if content is not None:
        path.write_bytes(content)
    for command in (verify, replay):
        assert (command.main([str(path)]), cause in capsys.readouterr().err) == (1, True)


def test_replay_tells_each_seat_what_it_knew(file, capsys):
    told = {}
    for seat in ("all", "0", "1", "spectator"):
        assert replay.main([str(file), "--seat", seat]) == 0
        told[seat] = capsys.readouterr().out.splitlines()
    assert len({lines[1] for lines in told.values()}) == 4
    assert {len(lines) for lines in told.values()} == {len(EXPORT["events"])}
    assert "The match is over" in told["all"][-1]
    assert (replay.main([str(file), "--seat", "7"]), "no seat 7" in capsys.readouterr().err) == (1, True)


def test_a_name_cannot_steer_the_terminal(file, capsys):
    export = json.loads(PRETTY)
    export["seats"][0]["name"] = "\x1b[2J\nforged"
    file.write_text(json.dumps(export))
    replay.main([str(file)])
    printed = capsys.readouterr().out
    assert ("\\x1b[2J\\nforged" in printed, len(printed.splitlines())) == (True, len(export["events"]))


def test_replay_reads_a_match_from_a_server(server, file):
    ada = Remote(server.url)
    imported, private = ada.post("/imports", EXPORT), ada.create(visibility="private")
    for url in (
        f"{server.api}/matches/{imported['id']}/export",
        f"{server.url}/#/matches/{imported['id']}?at=3",
    ):
        assert succeeds("replay", url) == succeeds("replay", file)
    url = f"{server.api}/matches/{private['id']}"
    assert "no such match" in refused("replay", url)
    assert "The match begins" in succeeds("replay", url, env={"TATAMI_TOKEN": ada.token})
