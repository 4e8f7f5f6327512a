"""What the words need to read off a view."""

from random import Random

from games.ninjato.box import Box
from games.ninjato.components import Approach
from games.ninjato.determinize import Memory, determinize
from games.ninjato.state import State
from games.ninjato.view import NinjatoView, PlayerView, RaidView


def any_state(box: Box, view: NinjatoView) -> State:
    """A state that fits the view, so that the rules' own functions can count what is public in it."""
    return determinize(box, view, Memory(len(view.players), ()), Random(0))


def mover(view: NinjatoView) -> PlayerView:
    assert view.active is not None
    return view.players[view.active]


def raid_in(view: NinjatoView) -> RaidView:
    assert view.raid is not None
    return view.raid


def defence(box: Box, raid: RaidView, approach: Approach) -> int:
    """The value of the fighter who is faced."""
    assert raid.guard is not None
    return box.defences[approach][raid.guard][raid.fighter]


def to_beat(approach: Approach, value: int) -> str:
    return f"{'over' if approach == 'strength' else 'under'} {value}"
