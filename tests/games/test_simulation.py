import pickle
import subprocess
import sys
from collections import Counter
from random import Random

import msgspec
import pytest

from games.arena.playing import Series, Table
from games.engine.editions import Edition
from games.engine.errors import Invalid
from games.simulation import IllegalAction, Simulation
from tests.games.histories import standard
from tests.support.matches import SHORTEST, recorded
from tests.support.packages import example, in_catalog

BERRY = "strawberry-ninja"


def played_out(game, rng):
    while game.result is None:
        game = game.step(rng.choice(game.legal_actions))
    assert (game.to_act, game.legal_actions) == (None, [])
    return game


@pytest.mark.parametrize("record", SHORTEST.values(), ids=SHORTEST)
def test_a_seed_gives_the_servers_match_and_any_view_of_it_can_be_played_on(ada, no_limits, record):
    match, rng = recorded(ada, record, moves=0), Random(0)
    game = Simulation.new(record["game"], record["seats"], seed=record["seed"], options=record["options"])
    for number, action in enumerate(record["actions"]):
        seat, shown = match["to_act"], (match["to_act"], match["legal_actions"], match["state"])
        assert (game.to_act, game.legal_actions, game.view(seat)) == shown
        events = ada.events(match, f"&seat={seat}") if number % 10 == 9 else ()
        invented = Simulation.from_match(match, events, rng)
        assert (invented.to_act, invented.legal_actions, invented.view(seat)) == shown
        if number % 5 == 4:
            played_out(invented, rng)
        match, game = ada.act(match, action), game.step(action)
    assert game.result == match["result"]
    with pytest.raises(Invalid, match="finished"):
        Simulation.from_match(match)


def test_secrets_are_invented_to_fit_the_events_in_force(ada):
    match = ada.act(ada.create(seed="tatami"), {"type": "visit_dojo"})
    taken = []
    while match["to_act"] == 0:
        take = next(action for action in match["legal_actions"] if action["type"] == "take_card")
        match = ada.act(match, take)
        taken.append(take["card"])
    match = ada.do(ada.act(match, {"type": "visit_dojo"}), "undo", {"version": match["version"] + 1})
    events = ada.events(match, "&seat=1")

    def hands(events):
        games = (Simulation.from_match(match, events, Random(n)) for n in range(40))
        return [game.view("all")["players"][0]["hand"] for game in games]

    assert hands(()) == hands(())
    assert not all(Counter(taken) <= Counter(hand) for hand in hands(()))
    assert all(Counter(taken) <= Counter(hand) for hand in hands(events))
    with pytest.raises(Invalid, match="every event from version 1"):
        Simulation.from_match(match, events[3:])


@pytest.mark.parametrize("seed", [None, "s"])
def test_a_position_never_changes(seed):
    game = Simulation.new("ninjato", 2, seed=seed).step({"type": "visit_dojo"})
    before = game.view("all"), game.legal_actions
    ends = [played_out(game, Random(1)).view("all") for _ in range(2)]
    game.legal_actions[0].clear()
    game.view(0).clear()
    assert ((game.view("all"), game.legal_actions), ends[0]) == (before, ends[1])


def test_unseeded_draws_are_even():
    with in_catalog(example().AUCTION):
        orders = Counter()
        for _ in range(3000):
            game = Simulation.new("auction", 2)
            after = game.step({"type": "bid", "coins": 0}).step({"type": "bid", "coins": 0})
            orders[game.view(0)["lot"], after.view(0)["lot"]] += 1
    assert len(orders) == 30
    assert all(40 < count < 170 for count in orders.values())


def test_an_installed_game_is_played_from_a_match(ada):
    with in_catalog(example().AUCTION):
        match = ada.act(ada.create("auction"), {"type": "bid", "coins": 3})
        games = [Simulation.from_match(match, rng=Random(n)) for n in range(20)]
        assert len({game.view("all")["bids"][0] for game in games}) > 1
        assert played_out(games[0], Random(0)).result["winners"]


@pytest.mark.parametrize("action", [{"type": "leave"}, {"type": "fly"}, {"type": "raid"}, None, object()])
def test_an_illegal_action_is_refused(action):
    with pytest.raises(IllegalAction):
        Simulation.new("ninjato", 2).step(action)


def test_an_edition_is_an_id_data_or_a_file(ada, tmp_path):
    data = ada.get(f"/games/{BERRY}/editions/standard-1")
    match = ada.create(BERRY, ["me"])
    assert Simulation.from_match(match, edition=data).legal_actions == match["legal_actions"]

    other = {"field": {"grass": {"effect": "none", "copies": 20}}}
    file = tmp_path / "cards.json"
    file.write_bytes(msgspec.json.encode(other))
    match["edition"] = Edition.stored(standard(BERRY).game, other).id
    for edition in (other, file, str(file)):
        assert played_out(Simulation.from_match(match, edition=edition), Random(0)).result
    for edition, cause in [(None, "Pass its data"), (data, "uses the edition"), ("lost.toml", "nor a file")]:
        with pytest.raises(Invalid, match=cause):
            Simulation.from_match(match, edition=edition)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Simulation.new("chess", 2), "must be one of"),
        (lambda: Simulation.new("ninjato", 9), "2 to 4 seats"),
        (lambda: Simulation.new(BERRY, 1, options={"hard": True}), "Unknown field"),
        (lambda: Simulation.new("ninjato", 2).view(2), "no seat 2"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(Invalid, match=cause):
        call()


def test_it_loads_no_django():
    code = "import sys, games.simulation; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(("name", "level"), [("ninjato", "medium"), (BERRY, "hard")])
def test_a_level_chooses_as_it_does_in_a_match_with_that_seed(name, level):
    export = Table(Series(name, [level] * 2, {}, "s", luck=False, exports=True)).play(0).export
    game = Simulation.new(name, 2, seed="s-0")
    for action in [event["action"] for event in msgspec.json.decode(export)["events"] if event.get("action")]:
        assert game.choose(level) == action
        game = game.step(action)
    with pytest.raises(Invalid, match="is over"):
        game.choose(level)


@pytest.mark.parametrize("history", [False, True])
def test_a_level_plays_every_seat_of_an_invented_game(ada, history):
    match = ada.act(ada.create(seed="tatami"), {"type": "visit_dojo"})
    game = Simulation.from_match(match | ({"events": ada.events(match, "&seat=0")} if history else {}))
    seats = set()
    for _ in range(12):
        seats.add(game.to_act)
        game = game.step(game.choose("hard"))
    assert seats == {0, 1}


def test_the_evaluation_ends_at_the_lead_in_honor():
    end = played_out(Simulation.new("ninjato", 2, seed="s"), Random(0))
    first, second = end.result["scores"]
    assert end.evaluate() == pytest.approx([first - second, second - first])


@pytest.mark.parametrize("seed", [None, "s"])
@pytest.mark.parametrize("edition", [None, {"field": {"grass": {"effect": "none", "copies": 20}}}])
def test_a_position_is_pickled_compared_and_hashed(seed, edition):
    start = Simulation.new(BERRY, 1, seed=seed, edition=edition)
    action, other = start.legal_actions[:2]
    game = start.step(action)
    copy = pickle.loads(pickle.dumps(game))
    assert len({game, copy, start.step(action)}) == 1
    assert len({game, start, start.step(other), Simulation.new(BERRY, 1, edition=edition).step(action)}) == 4
    assert copy.choose("hard") == game.choose("hard")
    assert played_out(copy, Random(0)) == played_out(game, Random(0))
