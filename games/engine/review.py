"""What a game supplies so that its matches can be reviewed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias

from games.engine.chance import Chance
from games.engine.rules import Action, Fact, State, View

if TYPE_CHECKING:
    from games.engine.game import Situation


class Thresholds(NamedTuple):
    """The least loss that earns each grade. A loss below `good` is no loss."""

    good: float
    inaccuracy: float
    mistake: float
    blunder: float


class ReviewEngine(ABC, Generic[State, Action, Fact, View]):
    """Judges one match. Its answers follow from its arguments alone, though it may remember them."""

    version: str
    """Changes whenever the answers do. A review is made once for each version."""
    unit: str
    """What values and prospects count."""
    redraws = 12
    """How many fair draws a real one is compared with."""
    level_losses: Mapping[str, float] = MappingProxyType({})
    """The mean loss a decision of each AI level, where that has been measured."""

    # These are told only what the seat knew, so they cannot blame it for anything else.

    @abstractmethod
    def ranking(
        self, known: "Situation[Action, Fact, View]", played: Action
    ) -> Sequence[tuple[Action, float]]:
        """Every legal action with its value, best first. `played` must not be merely estimated."""

    @abstractmethod
    def thresholds(self, values: Sequence[float]) -> Thresholds:
        """For a decision whose actions have these values."""

    @abstractmethod
    def why(
        self, known: "Situation[Action, Fact, View]", played: tuple[Action, float], best: tuple[Action, float]
    ) -> str:
        """What the best action gains over the one played, as a sentence."""

    # These are given a true state.

    @abstractmethod
    def prospects(self, state: State) -> Sequence[float]:
        """What each seat can expect if the best actions are played, and in a game that is over what it has.

        The closer this is to the best value in `ranking`, the less a review leaves unexplained.
        """

    @abstractmethod
    def win_chances(self, state: State) -> Sequence[float]:
        """By seat, in a game that is not over. Those of rivals add up to 1."""

    def fresh_deal(self, state: State) -> float:
        """What each seat can expect of a deal that the next action begins, and that `prospects` leaves out.

        For a game of several deals. It counts towards the opening.
        """
        return 0.0

    def redeal(self, state: State, chance: Chance) -> State:
        """The state with the cards that are dealt, but that nobody has seen, shuffled among their places.

        For a game whose luck lies in turning such cards up. Its `prospects` must not look at them.
        """
        return state

    def final_scores(self, state: State) -> Sequence[float]:
        """As `prospects`, for a game whose `unit` is not a point of its final score."""
        return self.prospects(state)


AnyReviewEngine: TypeAlias = ReviewEngine[Any, Any, Any, Any]
