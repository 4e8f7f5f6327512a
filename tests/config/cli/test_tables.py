"""`tatami tables`, from files and from a server."""

import csv
import gzip
import json
import signal
import sys

import duckdb
import pytest

from config import table_files
from config.cli.main import main
from games.record.tables import TABLES
from tests.formats.seen import unpacked
from tests.support.environment import ROOT, clean_environment
from tests.support.live import Remote
from tests.support.manual import blocks, paste, text
from tests.support.matches import SHORTEST, exported, play, recorded

DEMOS = sorted((ROOT / "seeds/matches").glob("*.json"))


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """Runs the command on some exports, into the folder `out`, and gives its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONSAFEPATH", "1")

    def run(exports, *arguments):
        (tmp_path / "in.jsonl").write_text("".join(json.dumps(each) + "\n" for each in exports))
        return main(["tables", "in.jsonl", "--out", "out", *arguments])

    before = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, before)


def select(columns, table, rest=""):
    return duckdb.sql(f"SELECT {columns} FROM 'out/{table}' {rest}").fetchall()


def test_the_tables_say_what_the_exports_say_in_either_format(tables, monkeypatch):
    monkeypatch.setattr(table_files, "_ROW_GROUP", 100)
    exports = [json.loads(path.read_text()) for path in DEMOS]
    assert tables(exports) == tables(exports, "--format", "csv") == 0
    for format in ("parquet", "csv"):
        for export in exports:
            own, result = f"WHERE match_id = '{export['id']}'", export["result"]
            facts = [fact for event in export["events"] for fact in event["facts"]]
            actions = [event for event in export["events"] if event["type"] == "action"]
            assert [json.loads(fact) for (fact,) in select("fact", f"facts.{format}", own)] == facts
            assert select('version, seat, "by", type', f"moves.{format}", own) == [
                (each["version"], each["seat"], each["by"], each["action"]["type"]) for each in actions
            ]
            assert select("score, rank, won", f"seats.{format}", own) == [
                (score, result["ranks"][seat], seat in result["winners"])
                for seat, score in enumerate(result["scores"])
            ]
            for drawn in (fact["order"] for fact in facts if fact["type"] == "order_drawn"):
                assert select("list(seat ORDER BY turn_order)", f"seats.{format}", own) == [(drawn,)]
            assert select("moves, reason", f"matches.{format}", own) == [(len(actions), "completed")]


def test_undone_moves_are_left_out_and_a_fork_counts_on(tables, ada, clock):
    match = ada.create(seed="access")
    while not match["can_undo"]:
        match = ada.act(match)
    clock.shift(60)
    undone = ada.do(match, "undo", {"version": match["version"]})
    clock.shift(2.5)
    last = ada.act(undone)
    ada.do(last, "resign")
    fork = ada.do(match, "fork", {"at": last["version"], "seats": ["me", "me"]})
    ada.do(play(fork, ada), "resign")
    assert tables([exported(ada, match), exported(ada, fork)]) == 0
    *_, again, forked = select("version, move, seconds", "moves.parquet")
    assert (again, forked) == ((last["version"], match["version"] - 2, 2.5), (3, match["version"] - 1, 0))
    assert not select(
        "*", "facts.parquet", f"WHERE match_id = '{match['id']}' AND version = {match['version']}"
    )
    assert select("parent_id", "matches.parquet") == [(None,), (match["id"],)]


@pytest.mark.parametrize("release", ["1", "2"])
def test_each_releases_exports_are_taken_in_any_layout_and_once(tables, tmp_path, capsys, release):
    exports = unpacked(ROOT / "tests/formats" / release / "exports.jsonl.gz")
    (tmp_path / "saved").write_bytes(gzip.compress(json.dumps(exports[:3], indent=1).encode("utf-16")))
    tables(exports[:1])
    assert (
        main(["tables", "saved", str(ROOT / "tests/formats" / release / "exports.jsonl.gz"), "--out", "out"])
        == 0
    )
    assert sorted(select("match_id", "matches.parquet")) == sorted((each["id"],) for each in exports)
    assert "Repeats passed over: 3." in capsys.readouterr().out


def test_a_broken_export_is_named_and_nothing_is_written(tables, tmp_path, capsys, ada):
    signed, unsigned = exported(ada, recorded(ada)), json.loads(DEMOS[0].read_text())
    forged = {**signed, "seats": [{**seat, "name": "zed"} for seat in signed["seats"]]}
    for broken, fault in [
        (forged, "BAD"),
        ({**unsigned, "events": unsigned["events"][:5]}, "stops"),
        (7, "not a"),
    ]:
        assert tables([signed, broken]) == 1
        said = capsys.readouterr().err
        assert ("in.jsonl, line 2:" in said, fault in said) == (True, True), said
        assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]
    assert tables([signed]) == 0
    assert tables([unsigned, forged]) == 1
    assert select("match_id, signed_by", "matches.parquet") == [(signed["id"], signed["signature"]["key"])]
    assert len(list((tmp_path / "out").iterdir())) == len(TABLES)
    assert main(["tables", "in.jsonl", "--out", "in.jsonl/more"]) == 1
    assert "in.jsonl is not a folder" in capsys.readouterr().err


@pytest.mark.parametrize("name", ['=HYPERLINK("x"),\n1', "@SUM(1)", "-1+1", "\t=1", "007", "1e5"])
def test_a_name_stays_text_in_a_spreadsheet(tables, tmp_path, name):
    export = json.loads(DEMOS[0].read_text())
    export["seats"][0]["name"], export["id"] = name, "=1+1"
    assert tables([export], "--format", "csv") == tables([export]) == 0
    with (tmp_path / "out/seats.csv").open(newline="") as file:
        first = next(csv.DictReader(file))
    assert (first["name"], first["match_id"]) == (f"'{name}", "'=1+1")
    assert select("name", "seats.parquet")[0] == (name,)


def test_without_pyarrow_it_says_what_to_do_and_csv_works(tables, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    export = json.loads(DEMOS[0].read_text())
    assert (tables([export]), tables([export], "--format", "csv")) == (1, 0)
    assert ".[tables]" in capsys.readouterr().err


def test_the_page_lists_every_column():
    for row in TABLES.values():
        assert ", ".join(f"`{name}`" for name in row._fields) in text("docs/records.md")


def test_the_page_leads_from_a_server_to_a_plot(start_stack, tmp_path):
    server = start_stack(parts=["web"])
    ada = Remote(server.url)
    match = recorded(ada, SHORTEST["ninjato"], visibility="public")
    ada.do(ada.create(visibility="private"), "resign")
    env = clean_environment() | {"MPLCONFIGDIR": str(tmp_path)}
    [shell], [python] = (
        blocks("docs/analysis.md", "sh", "Tables"),
        blocks("docs/analysis.md", "python", "Tables"),
    )
    shell = shell.replace("http://127.0.0.1:8000", f"{server.url}/#/")
    assert "2 matches" in paste(["bash", "-ec", shell], tmp_path, env | {"TATAMI_TOKEN": ada.token}).stdout
    assert "1 match " in paste(["bash", "-ec", shell], tmp_path, env).stdout
    done = paste(["python", "-c", python], tmp_path, env)
    # Wilson's interval for one win in one match starts at 0.2065.
    assert (len(match["seats"]), "0.2065" in done.stdout) == (2, True), done.stdout + done.stderr
    assert (tmp_path / "openings.png").read_bytes().startswith(b"\x89PNG")
