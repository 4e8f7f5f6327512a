"""What earlier hunts tell about the field, and states invented to fit it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from games.engine.piles import minus_all
from games.strawberry_ninja import facts
from games.strawberry_ninja.cards import FIELD_SIZE, NINJA
from games.strawberry_ninja.facts import Fact
from games.strawberry_ninja.grid import DIRECTIONS
from games.strawberry_ninja.state import Card, State
from games.strawberry_ninja.view import View


def field_cards_seen(view: View, seen: Iterable[Fact]) -> tuple[str, ...]:
    """The cards that must be among the ten: of each id, the most that one hunt has shown."""
    if view.field is not None:
        return view.field
    most = Counter(card.card for card in view.grid if card and card.card)
    shown: dict[int, str] = {}
    for fact in seen:
        if isinstance(fact, facts.CardShifted):
            if fact.cell in shown:
                shown[fact.to] = shown.pop(fact.cell)
        elif isinstance(fact, facts.CardRevealed | facts.CardPeeked):
            shown[fact.cell] = fact.card
        elif isinstance(fact, facts.KittyPounced):
            if fact.card is not None:
                shown[fact.cell] = fact.card
            most |= Counter(shown.values())
            shown = {}
    del most[NINJA]
    return tuple(sorted(most.elements()))


def determinize(box: tuple[str, ...], view: View, seen: Sequence[Fact], rng: Random) -> State:
    certain = field_cards_seen(view, seen)
    field = tuple(sorted((*certain, *rng.sample(minus_all(box, certain), FIELD_SIZE - len(certain)))))
    unseen = list(minus_all((*field, NINJA), (card.card for card in view.grid if card and card.card)))
    rng.shuffle(unseen)
    known = [direction for direction in view.movement if direction]
    unknown = [direction for direction in DIRECTIONS if view.movement and direction not in known]
    rng.shuffle(unknown)
    return State(
        seats=next(fact.seats for fact in seen if isinstance(fact, facts.GameBegan)),
        last_turn=view.last_turn,
        field=field,
        field_named=view.field is not None,
        phase=view.phase,
        seat=view.active or 0,
        turn=view.turn,
        catches=view.catches,
        escapes=view.escapes,
        grid=tuple(
            None if card is None else Card(card.card or unseen.pop(), card.card is not None, card.face_up)
            for card in view.grid
        ),
        gap=view.grid.index(None),
        kitty=view.kitty or 0,
        last_shifted=view.last_shifted,
        movement=(*unknown, *known),
        movement_unknown=len(unknown),
        result=seen[-1].result if isinstance(seen[-1], facts.GameEnded) else None,
    )
