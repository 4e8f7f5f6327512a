"""The value of each legal action by the network: the lead that the active seat can expect at the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from msgspec.structs import replace

from games.engine.piles import minus, plus, plus_all
from games.ninjato import actions, facts
from games.ninjato.actions import Action
from games.ninjato.ai.appraisal import Appraiser, Style, Values
from games.ninjato.ai.dojo_plan import DojoPlan, Hand
from games.ninjato.ai.expert.judges import NetworkJudge, TurnJudge
from games.ninjato.ai.expert.network import Array, lead_over_rivals
from games.ninjato.ai.expert.scoring import ScoringPlan
from games.ninjato.ai.raid_plan import Foresight, RaidPlan, Spot
from games.ninjato.clans import clan_honor
from games.ninjato.components import CARDS, CLANS, HAND_LIMIT, HOUSES, TOKEN_HONORS, WORTH, Clan
from games.ninjato.dojo import picks_for
from games.ninjato.evolve.changes import put
from games.ninjato.payments import Treasures, honors
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State, raid_of

_TYPICAL_LOOT: Treasures = ("scroll", "vase")


@dataclass(frozen=True)
class Care:
    foresight: Foresight
    payments: int
    """How many ways of paying for one card are weighed."""
    in_playout: bool
    """Whether it follows one game, in haste. What the network said at a placement then serves for the whole
    turn, and a scoring is not played out."""


CAREFUL = Care(Foresight(guards=5, attacks=2), payments=6, in_playout=False)
QUICK = Care(Foresight(guards=3, attacks=1), payments=2, in_playout=False)
PLAYOUT = Care(Foresight(guards=3, attacks=1), payments=2, in_playout=True)


class NetworkAppraiser(Appraiser):
    def __init__(self, rules: NinjatoRules, judge: NetworkJudge, care: Care) -> None:
        super().__init__(rules, Style(judge.weights, judge.rivalry, care.foresight))
        self.judge = self.whole = judge
        self._care = care
        self._turn: tuple[int, int, int] | None = None
        self._raid_judge: TurnJudge | None = None
        self._dojo_judge: TurnJudge | None = None

    def ranking(self, state: State, legal: Sequence[Action]) -> list[tuple[Action, float]]:
        turn = (state.round, state.seat, state.players[state.seat].shuriken - (state.phase == "place"))
        if turn != self._turn or not self._care.in_playout:
            self._turn, self._raid_judge, self._dojo_judge = turn, None, None
        if state.scoring and not self._care.in_playout:
            plan = ScoringPlan(self.rules, self.whole)
            values = [(action, plan.after(state, action)[state.seat]) for action in legal]
        elif state.scoring or state.phase == "place":
            values = super().ranking(state, legal)
        else:
            values = self._in_turn(state, legal)
        # Versions of Python add floats up differently, which must not decide between equal actions.
        rounded = {action: round(value, 6) for action, value in values}
        return sorted([(action, rounded[action]) for action in legal], key=lambda pair: -pair[1])

    def leads(self, states: Sequence[State]) -> list[list[float]]:
        """By state and seat: the lead over its rivals' mean honor that it can expect at the end.

        The states have the same number of seats, and may be at any decision or at the end.
        """
        running = [state for state in states if state.phase != "over" and not state.scoring]
        estimates = iter(self.whole.leads(running) if running else ())
        found = []
        for state in states:
            if state.phase == "over":
                leads = lead_over_rivals(np.array([player.honor for player in state.players])).tolist()
            elif state.scoring:
                leads = ScoringPlan(self.rules, self.whole).at_a_glance(state)
            else:
                leads = next(estimates)
                if state.phase != "place":
                    leads = self.after_best_action(state, leads)
            found.append(leads)
        return found

    def after_best_action(self, state: State, leads: Sequence[float]) -> list[float]:
        """The network's leads, mended by the active seat's search, which also sees houses and dojo."""
        gain = self.ranking(state, self.rules.legal_actions(state))[0][1] - leads[state.seat]
        mended: list[float] = (leads + shared_out(gain, state)).tolist()
        return mended

    def _in_turn(self, state: State, legal: Sequence[Action]) -> list[tuple[Action, float]]:
        judge = self._judge_in_raid(state) if state.raid else self._dojo_judge or self._judge_in_dojo(state)
        self.judge, effort = judge, judge.effort
        try:
            return super().ranking(state, legal)
        finally:
            self.judge = self.whole
            self.whole.effort += judge.effort - effort

    def _placements(self, state: State, legal: Sequence[Action]) -> Values:
        seat, player = state.seat, state.players[state.seat]
        in_dojo = self.rules.evolve(state, facts.DojoVisited(seat, picks_for(len(player.hand))))
        placed = replace(state, players=in_dojo.players)
        values = self._visits(state, legal)
        self._dojo_judge = judge = self._judge_in_dojo(in_dojo)
        cards = DojoPlan(judge, in_dojo).picks(player.hand, state.dojo, in_dojo.picks_left)
        values[actions.VisitDojo()] = judge.value(in_dojo, seat) + cards
        return values | self._raids(placed, [each for each in legal if isinstance(each, actions.RaidHouse)])

    def _visits(self, state: State, legal: Sequence[Action]) -> Values:
        """To the sensei, the palace and the pavilion."""
        box, seat, count = self.rules.box, state.seat, self._care.payments
        outcomes: dict[Action, facts.Fact] = {}
        purchases: dict[str, list[tuple[Action, facts.EnvoyBribed | facts.RumorSpread]]] = {}
        for action in legal:
            if isinstance(action, actions.LearnSkill):
                outcomes[action] = facts.SkillLearned(seat, action.skill, action.pay)
            elif isinstance(action, actions.BribeEnvoy):
                honor = honors(box.envoys[action.envoy].cost)[action.pay]
                bribe = facts.EnvoyBribed(seat, action.envoy, action.pay, honor)
                purchases.setdefault(action.envoy, []).append((action, bribe))
            elif isinstance(action, actions.SpreadRumor):
                honor = honors(box.rumors[action.rumor].cost)[action.pay]
                spread = facts.RumorSpread(seat, action.rumor, action.pay, honor)
                purchases.setdefault(action.rumor, []).append((action, spread))
        for ways in purchases.values():
            ways.sort(key=lambda way: _waste(way[1]))
            outcomes.update(ways[:count])
        if not outcomes:
            return {}
        leads = self.whole.leads([self.rules.evolve(state, fact) for fact in outcomes.values()])
        values = {action: lead[seat] for action, lead in zip(outcomes, leads, strict=True)}
        for ways in purchases.values():
            # Each way that was not weighed is worth the worst that was, less its extra waste.
            if rest := ways[count:]:
                floor = min([values[action] for action, _ in ways[:count]]) + _waste(rest[0][1]) - 0.01
                values |= {action: floor - _waste(fact) for action, fact in rest}
        return values

    def _raids(self, placed: State, raids: Sequence[actions.RaidHouse]) -> Values:
        player = placed.players[placed.seat]
        guards = self.foresight.within_reach(player).guards + 1
        spots = [
            Spot(number, house.plain, house.red, (), guards)
            for number, house in zip(HOUSES, placed.houses, strict=True)
        ]
        # A raid is judged around a typical end of it, with most of the cards spent on some loot.
        loot = _TYPICAL_LOOT[: len(player.hand)]
        self._raid_judge = judge = self._judge_around(placed, player.hand[1::3], loot)
        self._expect(judge, placed, spots, fights=True)
        plan, idle = RaidPlan(judge, placed, self.foresight), judge.value(placed, placed.seat)
        values: Values = {}
        for raid in raids:
            kit = plan.kit(player.hand, player.ready, player.used, raid.approach)
            values[raid] = idle + plan.fight(
                spots[raid.house], kit, placed.houses[raid.house].sentry or "", 0
            )
        self.whole.effort += judge.effort
        return values

    def _judge_in_dojo(self, state: State) -> TurnJudge:
        player = state.players[state.seat]
        judge = TurnJudge(self.whole, state)
        judge.expect(hands=_hands_after(player.hand, state.picks_left), purses=[player.treasures])
        return judge

    def _judge_in_raid(self, state: State) -> TurnJudge:
        raid, player = raid_of(state), state.players[state.seat]
        house = state.houses[raid.house]
        guards = self.foresight.within_reach(player).guards + (raid.guard is not None)
        judge = self._raid_judge or self._judge_around(state, player.hand, raid.loot)
        spot = Spot(raid.house, house.plain, house.red, raid.loot, guards)
        self._expect(judge, state, [spot], fights=judge is not self._raid_judge)
        return judge

    def _judge_around(self, state: State, hand: Hand, loot: Treasures) -> TurnJudge:
        player = state.players[state.seat]
        player = replace(player, hand=hand, treasures=plus_all(player.treasures, loot))
        return TurnJudge(self.whole, replace(state, players=put(state.players, state.seat, player)))

    def _expect(self, judge: TurnJudge, state: State, spots: Sequence[Spot], fights: bool) -> None:
        """Ask the network at once about all that a plan for these spots will want to know."""
        player = state.players[state.seat]
        swaps = "swap" in judge.effects(player.ready + player.used)
        loots = {loot for s in spots for loot in _loots(s.plain, s.red, s.loot, s.guards, swaps)}
        purses = [plus_all(player.treasures, loot) for loot in sorted(loots)]
        placing = state.phase == "token"
        clans = _clan_honors(state, every_token=placing) if fights or placing else ()
        judge.expect(_hands_within(player.hand) if fights else (), purses, clans, fights)


def shared_out(gain: float, state: State) -> Array:
    """By seat: what a gain in the active seat's lead does to each lead."""
    return lead_over_rivals(gain * np.eye(len(state.players))[state.seat])


def _waste(purchase: facts.EnvoyBribed | facts.RumorSpread) -> float:
    # A treasure that is kept is likely to bring most of its worth later.
    return 0.8 * sum([WORTH[treasure] for treasure in purchase.pay]) - purchase.honor


@cache
def _hands_within(hand: Hand) -> list[Hand]:
    return sorted({left for size in range(len(hand) + 1) for left in combinations(hand, size)})


@cache
def _hands_after(hand: Hand, picks: int) -> list[Hand]:
    """The hand, and each that a visit to the dojo can make of it."""
    drawn = [plus_all(hand, cards) for cards in combinations_with_replacement(CARDS, picks)]
    return [
        hand,
        *sorted({kept for each in drawn for kept in combinations(each, min(len(each), HAND_LIMIT))}),
    ]


@lru_cache(maxsize=8192)
def _loots(plain: Treasures, red: Treasures, loot: Treasures, guards: int, swaps: bool) -> set[Treasures]:
    """What a plan may take home from a spot."""
    found: set[Treasures] = {(), loot, *[(treasure,) for treasure in loot]}
    if swaps and loot and (plain or red):
        worth = WORTH.__getitem__
        found.add(plus(minus(loot, min(loot, key=worth)), max(plain + red, key=worth)))
    if guards > 0 and (plain or red):
        spot = Spot(0, plain, red, loot, guards)
        for after in (spot.won(), spot.won(alarm=True)) if plain and loot else (spot.won(),):
            found |= _loots(after.plain, after.red, after.loot, after.guards, swaps)
    return found


def _clan_honors(state: State, every_token: bool) -> list[tuple[Clan, int]]:
    """What each clan's tokens may add up to after a raid. A plan tries only the lowest and highest token."""
    found = set()
    for clan in CLANS:
        now, placed = clan_honor(state, clan), [house.honor for house in state.houses if house.clan == clan]
        free = [honor for honor in TOKEN_HONORS if honor not in placed]
        changes = [0, *(free if every_token else free[:1] + free[-1:]), *[-honor for honor in placed]]
        found |= {(clan, now + change) for change in changes}
    return sorted(found)
