"""What a better action gains, in a player's words.

Both actions are played to the end of the turn, in invented games. The parts of the seat's prospects
in which the better one comes out furthest ahead are the reasons.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import mul
from statistics import fmean
from typing import TypeAlias

from games.engine.sampling import SpreadChance
from games.engine.steps import advance, fold
from games.ninjato import nouns
from games.ninjato.actions import Action, RaidHouse
from games.ninjato.ai.appraisal import Appraiser
from games.ninjato.ai.judge import Judge
from games.ninjato.ai.players import Known
from games.ninjato.clans import clan_honor, standings
from games.ninjato.components import CLANS, Clan
from games.ninjato.facts import FinalScore, RoundEnded
from games.ninjato.nouns import CLAN_NAMES, counted
from games.ninjato.state import Player, State

Reason: TypeAlias = tuple[float, str]
"""A gain in honor, and a clause that follows "The better move"."""

_TRIES = 6
_WORTH_SAYING = 1.0


def why(appraiser: Appraiser, known: Known, played: Action, best: Action) -> str:
    state = appraiser.rules.determinize(known.view, known.seen(), known.rng)
    worse, better = (_outcomes(appraiser, known, state, action) for action in (played, best))
    reasons = sorted(_Comparison(appraiser.judge, state, worse, better).reasons(), reverse=True)
    clauses = [clause for gain, clause in reasons[:2] if gain >= _WORTH_SAYING]
    if not clauses and (state.raid or isinstance(best, RaidHouse) or isinstance(played, RaidHouse)):
        clauses = ["does better on average against the guards that may come"]
    return f"The better move {', and it '.join(clauses) or 'leaves more to gain in the turns that follow'}."


def _outcomes(appraiser: Appraiser, known: Known, start: State, first: Action) -> list[State]:
    """Where the turn or scoring may end after the action, if the rest of it is played well."""
    rules, chance = appraiser.rules, SpreadChance(known.rng, _TRIES)
    choices = {start: first}
    outcomes = []
    for _ in range(_TRIES):
        state = start
        while True:
            if state not in choices:
                choices[state] = appraiser.ranking(state, rules.legal_actions(state))[0][0]
            move = advance(rules, state, choices[state], chance)
            ends = [n for n, fact in enumerate(move.facts) if isinstance(fact, RoundEnded | FinalScore)]
            state = fold(rules, state, move.facts[: ends[0]]) if ends else move.state
            if ends or state.phase == "place":
                break
        outcomes.append(state)
        chance.next_try()
    return outcomes


class _Comparison:
    def __init__(self, judge: Judge, start: State, worse: Sequence[State], better: Sequence[State]) -> None:
        self._judge = judge
        self._start = start
        self._seat = start.seat
        self._worse = worse
        self._better = better

    def reasons(self) -> Iterator[Reason]:
        yield from self._honor()
        yield from self._treasures()
        yield from self._cards()
        yield from self._estate()
        for clan in CLANS:
            yield from self._clan(clan)
        yield self._gain(lambda state: self._part(state, "tempo")), "goes first in the next round"
        yield self._gain(lambda state: self._part(state, "ready")), "keeps a tile ready for this round"
        rivals = "your rival" if len(self._better[0].players) == 2 else "your rivals"
        yield -self._gain(self._rivals_apart_from_clans), f"leaves less for {rivals} to take"

    def _honor(self) -> Iterator[Reason]:
        gain = self._more(lambda player: player.honor)
        yield gain, f"scores {gain:.0f} more honor at once"

    def _treasures(self) -> Iterator[Reason]:
        more = self._more(lambda player: len(player.treasures))
        gain = more + self._gain(lambda state: self._part(state, "purse"))
        held = len(self._start.players[self._seat].treasures)
        if more >= 0.5 and all(len(state.players[self._seat].treasures) <= held for state in self._better):
            yield gain, f"saves {counted(int(more + 0.5), 'treasure')} for a better purchase"
        elif more >= 0.5:
            yield gain, f"ends the turn with {_more_of(more, 'treasure')}"
        else:
            yield gain, "keeps treasures that buy more"

    def _cards(self) -> Iterator[Reason]:
        more = self._more(lambda player: len(player.hand))
        gain = self._gain(lambda state: self._part(state, "hand"))
        if more >= 0.5:
            yield gain, f"leaves you {_more_of(more, 'card')} to fight with"
        else:
            yield gain, "leaves you a better hand for the next raid"

    def _estate(self) -> Iterator[Reason]:
        def value(state: State) -> float:
            return self._judge.estate(state, state.players[self._seat]).score + self._part(state, "estate")

        box, gain = self._judge.box, self._gain(value)
        worse, better = (states[0].players[self._seat] for states in (self._worse, self._better))
        worth = f"about {gain:.0f} more honor"
        if tile := _added(worse.ready + worse.used, better.ready + better.used):
            use = "adds influence at scorings" if box.effects[tile] == "disguise" else "serves every round"
            yield gain, f"is worth {worth} later on, since {nouns.skill(box, tile)} {use}"
        elif rumor := _added(worse.rumors, better.rumors):
            yield gain, f"adds {worth} to your final score, through {nouns.rumor(box, rumor)}"
        elif envoy := _added(worse.envoys, better.envoys):
            clan = CLAN_NAMES[box.envoys[envoy].clan]
            yield gain, f"is worth {worth} later on, since an envoy counts for {clan} in every scoring"
        elif self._more(lambda player: len(player.elites)) > 0:
            yield gain, "has a better chance to beat an elite guard, which scores at the end"

    def _clan(self, clan: Clan) -> Iterator[Reason]:
        def place(state: State) -> int:
            seats = [seat for _, _, seat in standings(self._judge.box, state, clan)]
            return seats.index(self._seat) + 1 if self._seat in seats else len(state.players) + 1

        name = CLAN_NAMES[clan]
        gain = self._gain(lambda state: self._judge.clan(state, self._seat, clan, clan_honor(state, clan)))
        richer = self._gain(lambda state: clan_honor(state, clan))
        if self._gain(place) < 0:
            rank = ("first", "second", "third", "fourth")[min(map(place, self._better)) - 1]
            yield gain, f"puts you {rank} with the {name} clan"
        elif richer > 0:
            yield gain, f"can add honor to the houses of the {name} clan, where you stand well"
        elif richer < 0:
            yield gain, f"leaves less honor on the houses of the {name} clan, where a rival leads"
        else:
            yield gain, f"strengthens your place with the {name} clan"

    def _rivals_apart_from_clans(self, state: State) -> float:
        return fmean(
            self._judge.prospect(state, seat) - self._part(state, "next_scoring", "later_scorings", seat=seat)
            for seat in range(len(state.players))
            if seat != self._seat
        )

    def _part(self, state: State, *groups: str, seat: int | None = None) -> float:
        """What the judge counts for these groups of features."""
        judge, seat = self._judge, self._seat if seat is None else seat
        parts = judge.features(state, seat, judge.estate(state, state.players[seat]))
        return sum(
            times * sum(map(mul, judge.weights[group][turns], values))
            for group, turns, times, values in parts
            if group in groups
        )

    def _gain(self, measure: Callable[[State], float]) -> float:
        return fmean(map(measure, self._better)) - fmean(map(measure, self._worse))

    def _more(self, measure: Callable[[Player], float]) -> float:
        return self._gain(lambda state: measure(state.players[self._seat]))


def _added(before: Sequence[str], after: Sequence[str]) -> str | None:
    return next((name for name in after if after.count(name) > before.count(name)), None)


def _more_of(amount: float, noun: str) -> str:
    count = int(amount + 0.5)
    return f"{'' if amount == count else 'about '}{counted(count, f'more {noun}')}"
