"""The value of each choice while the clans are scored."""

from games.ninjato import actions, facts
from games.ninjato.actions import Action
from games.ninjato.ai.judge import Judge
from games.ninjato.clans import clan_honor, standings
from games.ninjato.components import CLANS
from games.ninjato.rules import NinjatoRules
from games.ninjato.state import State, scoring_of

_TYPICAL_RUMOR = 6


def value(rules: NinjatoRules, judge: Judge, state: State, action: Action) -> float:
    seat = state.seat
    if state.phase == "disguise":
        now = judge.value(state, seat)
        if isinstance(action, actions.Disguise):
            tile = rules.box.first_with("disguise", state.players[seat].ready)
            state = rules.evolve(state, facts.EnvoyDisguised(seat, tile or "", action.envoy))
        return now + _rewards_ahead(judge, state)

    clan, place = scoring_of(state).clan, scoring_of(state).place
    assert clan is not None
    assert place is not None
    honor = clan_honor(state, clan)
    if isinstance(action, actions.TakeRumor):
        state = rules.evolve(state, facts.RumorAwarded(seat, clan, place, action.rumor))
    else:
        state = rules.evolve(state, facts.HonorAwarded(seat, clan, place, honor))
    rows = standings(rules.box, state, clan)
    if place == 1 and len(rows) > 1:
        second = rows[1][2]
        left: list[facts.Fact] = [facts.HonorAwarded(second, clan, 2, honor)]
        if isinstance(action, actions.TakeHonor):
            left = [facts.RumorAwarded(second, clan, 2, rumor) for rumor in state.pavilion]
        outcomes = [rules.evolve(state, fact) for fact in left]
        state = max(outcomes, key=lambda outcome: judge.prospect(outcome, second), default=state)
    return judge.value(state, seat)


def _rewards_ahead(judge: Judge, state: State) -> float:
    """The active seat's lead from this scoring, if no other envoy is disguised."""
    gains = [0.0] * len(state.players)
    for clan in CLANS:
        rows = standings(judge.box, state, clan)
        prizes = sorted((clan_honor(state, clan), _TYPICAL_RUMOR), reverse=True)
        for (_, _, seat), prize in zip(rows, prizes, strict=False):
            gains[seat] += prize
        # A disguise costs nothing, and does most good in a rich clan where the race is close.
        own = sum(influence for influence, _, seat in rows if seat == state.seat)
        rival = max((influence for influence, _, seat in rows if seat != state.seat), default=0)
        margin = own - rival - 0.5
        gains[state.seat] += 0.1 * prizes[0] * margin / (1 + abs(margin))
    return judge.lead(gains, state.seat)
