"""Kuhn poker, written for the first release's protocol: every method is there, and `Game` is positional."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.game import Game
from games.engine.rules import Result, Rules


class Nothing(Struct, frozen=True):
    pass


class State(Struct, frozen=True):
    cards: tuple[int | None, ...] = ()
    bets: tuple[bool, ...] = ()


class Pass(Struct, frozen=True, tag="pass"):
    pass


class Bet(Struct, frozen=True, tag="bet"):
    pass


class Dealt(Struct, frozen=True, tag="dealt"):
    seat: int
    card: int | None


# Named like one of the API's own schemas.
class Event(Struct, frozen=True, tag="spoke"):
    seat: int
    bet: bool


class KuhnRules(Rules):
    def __init__(self, edition, version):
        pass

    def check_options(self, options):
        pass

    def initial(self, seats, options):
        return State()

    def set_up(self, step):
        for seat in range(2):
            deck = [card for card in range(3) if card not in step.state.cards]
            step.emit(Dealt(seat, deck[step.chance.pick("deck", len(deck))]))

    def legal_actions(self, state):
        return [] if self.active(state) is None else [Pass(), Bet()]

    def decide(self, step, action):
        step.emit(Event(self.active(step.state), isinstance(action, Bet)))

    def evolve(self, state, fact):
        if isinstance(fact, Dealt):
            return replace(state, cards=(*state.cards, fact.card))
        return replace(state, bets=(*state.bets, fact.bet))

    def active(self, state):
        return len(state.bets) % 2 if len(state.bets) < 2 or state.bets == (False, True) else None

    def result(self, state):
        if self.active(state) is not None:
            return None
        if state.bets[-2:] == (True, False):
            winner, pot = len(state.bets) % 2, 1
        else:
            winner, pot = state.cards.index(max(state.cards)), 1 + state.bets[-1]
        return Result((-pot, pot), (2, 1), (1,)) if winner else Result((pot, -pot), (1, 2), (0,))

    def view(self, state, viewer):
        """A folded hand is never shown."""
        showdown = self.active(state) is None and state.bets[-1] == state.bets[-2]
        cards = (
            card if showdown or viewer in (seat, "all") else None for seat, card in enumerate(state.cards)
        )
        return replace(state, cards=tuple(cards))

    def redact(self, fact, viewer):
        return (
            replace(fact, card=None) if isinstance(fact, Dealt) and viewer not in (fact.seat, "all") else fact
        )

    def reveals(self, fact):
        return isinstance(fact, Dealt)

    def describe(self, fact, names):
        return "" if isinstance(fact, Dealt) else f"{names[fact.seat]} {'bets' if fact.bet else 'passes'}."

    def determinize(self, view, seen, rng):
        unseen = rng.sample([card for card in range(3) if card not in view.cards], view.cards.count(None))
        return replace(view, cards=tuple(unseen.pop() if card is None else card for card in view.cards))


def bet_with_the_king(known):
    return Bet() if known.view.cards[known.seat] == 2 else Pass()


def appraise(known):
    best = bet_with_the_king(known)
    return [(best, 1.0), *((action, 0.0) for action in known.legal if action != best)]


KUHN = Game(
    id="kuhn",
    name="Kuhn poker",
    summary="Three cards, one bet.",
    min_seats=2,
    max_seats=2,
    competitive=True,
    rules_version=1,
    edition_type=Nothing,
    options_type=Nothing,
    state_type=State,
    action_type=Pass | Bet,
    fact_type=Dealt | Event,
    view_type=State,
    check_edition=lambda edition: None,
    rules=KuhnRules,
    players=dict.fromkeys(("easy", "medium", "hard"), bet_with_the_king),
    appraise=appraise,
)
