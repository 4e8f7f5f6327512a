"""`tatami arena` with bots of the user's own."""

import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from config.cli import arena, replay, review, verify
from config.local.parts import tatami
from games.arena.debugging import decision_at
from games.engine.errors import Invalid
from tests.games.contests import contest
from tests.support.bots import new_bot
from tests.support.commands import is_running, succeeds
from tests.support.environment import clean_environment
from tests.support.live import Remote
from tests.support.manual import paste
from tests.support.packages import example, in_catalog
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow

BERRY = "strawberry-ninja"
BOTS = """
import json, os, random, time

def decide(match):
    return random.choice(match["legal_actions"])

def recording(match):
    action = decide(match)
    with open("given.jsonl", "a") as file:
        print(json.dumps([match, action]), file=file)
    return action

def chatty(match):
    print("thinking")
    os.write(1, b"hard\\n")
    return decide(match)

def hang():
    open("pid", "w").write(str(os.getpid()))
    time.sleep(600)

def once(fault):
    def bot(match):
        return fault() if match["seats"][0]["kind"] == "bot" and match["version"] > 20 else decide(match)
    return bot

raises = once(lambda: 1 / 0)
hangs = once(hang)
exits = once(lambda: os._exit(1))
cheats = once(lambda: {"type": "bribe_envoy", "envoy": "nobody", "pay": []})
forgets = once(lambda: None)

def never(match):
    raise KeyError("state")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(capfd):
    def run(*arguments):
        assert arena.main(["--jobs=1", "--json", *arguments]) == 0
        return json.loads(capfd.readouterr().out)

    return run


def given():
    return [json.loads(line) for line in Path("given.jsonl").read_text().splitlines()]


def facts(events):
    return [(event["version"], event["action"], event["facts"]) for event in events]


def anonymous(match):
    """Of ids, names and times only the type is kept."""

    def blanked(fields, *names):
        return fields | {name: type(fields[name]) for name in names}

    seats = [
        blanked(seat, "account_id", "name", "label") if seat["kind"] == "bot" else seat
        for seat in match["seats"]
    ]
    times = ("created_at", "started_at", "deadline", "server_time")
    # A server tells who created a match, and a seed that they chose.
    return blanked(match, "id", *times) | {"seats": seats, "creator_id": None, "seed": None}


@pytest.mark.parametrize("game", ["ninjato", BERRY])
def test_a_bot_is_given_what_a_server_gives(play, server, game):
    play(
        game,
        "bots.py:recording",
        "easy",
        "--games=1",
        "--no-luck",
        "--move-seconds=300",
        "--save=.",
        "--history",
    )
    with new_bot(server) as bot:
        clock = {"move_seconds": 300, "on_timeout": "forfeit"}
        match = bot.create_match(game=game, seats=["me", "ai:easy"], seed="arena-0", clock=clock)
        for offline, action in given()[:25]:
            match = bot.wait(match["id"])
            assert decision_at("0.json", offline["version"], history=True) == offline
            assert facts(offline.pop("events")) == facts(bot.events(match["id"]))
            assert (anonymous(offline), offline["seed"]) == (anonymous(match), None)
            assert decision_at("0.json", offline["version"]) == offline
            bot.act(match, action)

    imported = Remote(server.url).post("/imports", json.loads(Path("0.json").read_text()))
    assert [seat["name"] for seat in imported["seats"]] == ["bots.py:recording", "Easy AI"]
    with pytest.raises(Invalid, match="No seat was to act"):
        decision_at("0.json", 9999)


def test_the_built_in_players_play_their_seeded_games(play):
    players = ["easy", "random", "medium"]
    showings = contest("ninjato", players, "s", 2)[1]
    report = play("ninjato", *players, "--seed=s", "--start=1", "--games=1", "--no-luck")
    assert [row["mean_score"] for row in report["standings"]] == [each.score for each in showings]


@pytest.mark.parametrize(
    ("bot", "cause", "detail"),
    [
        ("raises", "raised", "ZeroDivisionError"),
        ("hangs", "timed_out", "no answer in 3 s"),
        ("exits", "exited", "without an answer"),
        ("cheats", "illegal", "not among the legal actions"),
        ("forgets", "illegal", "`null`, which is no action"),
    ],
)
def test_a_fault_loses_one_game_and_can_be_repeated(play, bot, cause, detail):
    command = (
        "ninjato",
        f"bots.py:{bot}",
        "easy",
        "--no-luck",
        f"--move-seconds={3 if bot == 'hangs' else 60}",
    )
    report = play(*command, "--start=2", "--games=2", "--save=saved")
    [failure] = report["failures"]
    assert (failure["seed"], failure["cause"], failure["move"]) == ("arena-2", cause, failure["version"] - 1)
    assert detail in failure["detail"]
    assert [(row["errors"], row["win_rate"]) for row in report["standings"]] == [(1, 0), (0, 1)]
    assert decision_at("saved/2.json", failure["version"])["to_act"] == failure["seat"]
    if bot == "hangs":
        assert not psutil.pid_exists(int(Path("pid").read_text()))
    else:
        assert play(*command, "--start=2", "--games=1")["failures"] == [failure]


def test_a_fault_at_the_first_decision_loses_too_and_is_explained(capfd):
    assert arena.main(["ninjato", "bots.py:never", "random", "--games=1", "--save=."]) == 0
    shown = capfd.readouterr().out
    assert ["random", "100.0%"] in [line.split()[:2] for line in shown.splitlines()]
    for words in (
        "raised in game 0 (seed arena-0, move",
        "in never",
        "KeyError: 'state'",
        "--start 0 --games 1",
    ):
        assert words in shown
    assert [command.main(["0.json"]) for command in (verify, replay, review)] == [0, 0, 0]


def test_the_others_play_on_without_a_bot_that_failed(play):
    report = play("ninjato", "bots.py:raises", "bots:decide", "random", "--games=1", "--save=.")
    assert [row["errors"] for row in report["standings"]] == [1, 0, 0]
    assert json.loads(Path("0.json").read_text())["result"]["ranks"][0] == 3
    assert verify.main(["0.json"]) == 0


def test_a_function_may_print_but_a_command_may_not(play):
    script = "import sys\nfor line in sys.stdin: print('thinking', flush=True)"
    command = "cmd:" + shlex.join([sys.executable, "-c", script])
    report = play("ninjato", "bots.py:chatty", command, "--games=2")
    assert [row["errors"] for row in report["standings"]] == [0, 2]
    assert "`thinking`" in report["failures"][0]["detail"]


def test_exports_of_another_edition_open_everywhere(play):
    Path("cards.json").write_text(json.dumps({"field": {"grass": {"effect": "none", "copies": 20}}}))
    report = play(BERRY, "bots.py:decide", "--games=1", "--edition=cards.json", "--save=a/b")
    assert json.loads(Path("a/b/0.json").read_text())["edition"] == report["edition"] != "standard-1"
    assert report["standings"][0]["luck_adjusted_score"] is not None
    assert [command.main(["a/b/0.json"]) for command in (verify, replay, review)] == [0, 0, 0]


def test_an_installed_game_is_played_and_compared(play):
    with in_catalog(example().AUCTION):
        report = play("auction", "bots.py:decide", "random", "--games=4", "--sprt=50")
    assert (report["games"], report["sprt"]["verdict"], report["failures"]) == (4, "undecided", [])


def test_nothing_else_is_imported_from_the_working_directory():
    for name in ("random", "json", "games", "config", "msgspec", "pickle", "signal"):
        Path(f"{name}.py").write_text("raise SystemExit('imported')")
    players = ("bots.py:decide", "bots:decide")
    command = ["tatami", "arena", "ninjato", *players, "--games=2", "--jobs=2", "--no-luck", "--json"]
    done = paste(command, Path.cwd(), clean_environment())
    assert (done.stderr, json.loads(done.stdout)["failures"]) == ("", [])


@pytest.mark.parametrize(
    ("stop", "jobs"), [(signal.SIGINT, 1), (signal.SIGTERM, 2), (signal.SIGHUP, 1), (signal.SIGKILL, 1)]
)
def test_however_it_is_stopped_it_reports_and_leaves_no_bot_running(stop, jobs):
    flags = ("--start=1", "--no-luck", "--json", "--move-seconds=90", f"--jobs={jobs}", "--save=.")
    command = tatami("arena", "ninjato", "bots.py:hangs", "easy", *flags)
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        env=clean_environment(),
        preexec_fn=None if stop == signal.SIGKILL else lambda: signal.signal(stop, signal.SIG_DFL),
    ) as running:
        wait_until(lambda: Path("1.json").exists() and Path("pid").exists() and Path("pid").read_text())
        started = psutil.Process(running.pid).children(recursive=True)
        running.send_signal(stop)
        report = running.communicate(timeout=30)[0]
    wait_until(lambda: not any(map(is_running, started)))
    if stop != signal.SIGKILL:
        assert (json.loads(report)["games"], running.returncode) == (1, 130)


def test_saving_replaces_no_file(play):
    Path("0.json").write_text("mine")
    for _ in range(2):
        play(BERRY, "random", "--games=1", "--no-luck", "--save=.")
    assert Path("0.json").read_text() == "mine"
    assert [verify.main([name]) for name in ("0-2.json", "0-3.json")] == [0, 0]


def test_a_settled_comparison_leaves_no_bot_running():
    Path("late.py").write_text(
        "import hashlib, bots\n"
        "def decide(match):\n"
        "    if match['seed_commitment'] == hashlib.sha256(b'arena-10').hexdigest():\n"
        "        bots.hang()\n"
        "    return bots.decide(match)\n"
    )
    flags = ("--sprt=400", "--jobs=2", "--no-luck", "--json", "--move-seconds=500")
    report = json.loads(succeeds("arena", "ninjato", "late.py:decide", "easy", *flags))
    assert (report["games"], report["sprt"]["verdict"]) == (10, "not_better")

    def hosts():
        found = psutil.process_iter(["cmdline", "cwd"])
        return [
            p for p in found if p.info["cwd"] == str(Path.cwd()) and "late.py:decide" in p.info["cmdline"]
        ]

    wait_until(lambda: not any(map(is_running, hosts())))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bots.py"], "is no player"),
        (["lost.py:decide"], "No such file"),
        (["lost:decide"], "No module named 'lost'"),
        (["bots.py:chose"], "has no function `chose`"),
        (["cmd:./lost"], "cannot be started"),
        (["cmd:"], "followed by a command"),
        (["easy", "--sprt=nan"], "above 0"),
        (["easy", "--edition=bots.py"], "--edition: line"),
        (["random", "--save=bots.py"], "cannot be written"),
    ],
)
def test_what_cannot_be_used_is_named(arguments, cause, capfd):
    with pytest.raises(SystemExit, match="2"):
        arena.main(["ninjato", "random", *arguments, "--games=1", "--no-luck"])
    assert cause in capfd.readouterr().err
