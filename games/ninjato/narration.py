"""Each fact as a sentence that a player would say."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import assert_never

from games.ninjato import facts
from games.ninjato.box import Box
from games.ninjato.components import Clan, Effect, Treasure

CLAN_NAMES: dict[Clan, str] = {"taira": "Taira", "minamoto": "Minamoto", "go_shirakawa": "Go-Shirakawa"}
SKILL_NAMES: dict[Effect, str] = {
    "plus_two": "Plus Two",
    "minus_two": "Minus Two",
    "set_six": "Set to Six",
    "set_zero": "Set to Zero",
    "nudge": "Nudge",
    "phantom": "Phantom",
    "switch": "Switch",
    "swap": "Swap",
    "refresh": "Refresh",
    "disguise": "Disguise",
}
_PILE_NAMES = {"dojo": "dojo cards", "guards": "guards", "elites": "elites", "treasures": "treasures"}
_PLACE_NAMES = {1: "first", 2: "second"}


def describe(box: Box, fact: facts.Fact, names: Sequence[str]) -> str:
    match fact:
        case facts.Asked() | facts.RewardOffered() | facts.ScoringEnded():
            return ""
        case facts.Reshuffled(pile):
            return f"The discarded {_PILE_NAMES[pile]} are shuffled back."
        case facts.OrderDrawn(order):
            return f"The turn order is {_listed(names[seat] for seat in order)}."
        case facts.HandDealt(seat, count, cards):
            return f"{names[seat]} is dealt {_cards(cards) if cards else f'{count} cards'}."
        case facts.TokenPlaced(placer, house, clan, honor):
            token = f"{CLAN_NAMES[clan]}, for {honor} honor"
            if placer is None:
                return f"House {house} belongs to {token}."
            return f"{names[placer]} hands house {house} to {token}."
        case facts.SentryPosted(house, guard):
            return f"A sentry of value {box.guards[guard].value} takes post at house {house}."
        case facts.HouseStocked(house, treasures):
            return f"House {house} gains {_treasures(treasures)}."
        case facts.CardsOffered(cards):
            return f"The dojo turns up {_cards(cards)}."
        case facts.SkillsOffered(skills, _):
            return f"The sensei offers {_skills(box, skills) or 'nothing more'}."
        case facts.EnvoysOffered(envoys):
            return f"The palace receives {_listed(_envoy(box, envoy) for envoy in envoys)}."
        case facts.RumorsOffered(rumors):
            return f"The pavilion hears {_listed(_rumor(box, rumor) for rumor in rumors)}."
        case facts.RoundBegan(number):
            return f"Round {number} begins."
        case facts.DojoVisited(seat, picks):
            return f"{names[seat]} visits the dojo for {picks} cards."
        case facts.CardTaken(seat, card):
            return f"{names[seat]} takes a {card}."
        case facts.CardDrawn(seat, drawn):
            return f"{names[seat]} draws a {drawn or 'card'}."
        case facts.CardDiscarded(seat, card):
            return f"{names[seat]} discards a {card}."
        case facts.SkillLearned(seat, skill, fee):
            return f"{names[seat]} learns {_skills(box, [skill])} for {f'a {fee}' if fee else 'free'}."
        case facts.EnvoyBribed(seat, envoy, pay, honor):
            return f"{names[seat]} bribes {_envoy(box, envoy)} with {_treasures(pay)}, for {honor} honor."
        case facts.RumorSpread(seat, rumor, pay, honor):
            return f"{names[seat]} spreads {_rumor(box, rumor)} with {_treasures(pay)}, for {honor} honor."
        case facts.RaidBegan(seat, house, approach, guard):
            sentry = f"a sentry of value {box.guards[guard].value}"
            return f"{names[seat]} raids house {house} by {approach}, and faces {sentry}."
        case facts.Attacked():
            return f"{names[fact.seat]} {_attack(box, fact)}."
        case facts.FighterFaced(seat, guard, _):
            return f"{names[seat]} faces the second fighter of {_guard(box, guard)}."
        case facts.GuardBeaten(seat, guard, fate):
            if fate == "kept":
                return f"{names[seat]} defeats {_guard(box, guard)}, and keeps the card."
            return f"The {'sentry' if fate == 'stays' else 'guard'} is beaten."
        case facts.TreasureLooted(seat, treasure, _):
            return f"{names[seat]} loots {_treasures([treasure])}."
        case facts.GuardDrawn(seat, guard, _):
            return f"{names[seat]} calls banzai, and faces {_guard(box, guard)}."
        case facts.AlarmSounded(house, added, reddened):
            gain = f"house {house} gains {_treasures([added])}, and " if added else ""
            return f"The alarm sounds: {gain}{_treasures([reddened])} turns red."
        case facts.ApproachSwitched(seat, _, approach):
            return f"{names[seat]} switches to {approach}."
        case facts.TreasureSwapped(seat, _, give, take, _, turned):
            then = f", and {_treasures([turned])} turns red" if turned else ""
            return f"{names[seat]} swaps {_treasures([give])} for {_treasures([take])}{then}."
        case facts.SkillRefreshed(seat, _, refreshed):
            return f"{names[seat]} makes {_skills(box, [refreshed])} ready again."
        case facts.GaveUp(seat, _, _):
            return f"{names[seat]} gives up the fight."
        case facts.HouseCleared(seat, house, _, gained):
            return f"{names[seat]} empties house {house}, and takes home {_treasures(gained)}."
        case facts.RaidEnded(seat, house, gained, lost):
            loss = f", and loses {_treasures(lost)}" if lost else ""
            return f"{names[seat]} leaves house {house} with {_treasures(gained)}{loss}." if gained else ""
        case facts.RoundEnded(number, order, _):
            return f"Round {number} ends. The turn order is now {_listed(names[seat] for seat in order)}."
        case facts.ScoringBegan(_, clans):
            return f"The clans are scored: {_listed(CLAN_NAMES[clan] for clan in clans)}."
        case facts.EnvoyDisguised(seat, _, envoy):
            return f"{names[seat]} disguises {_envoy(box, envoy)}, for one more influence."
        case facts.DisguisePassed(seat):
            return f"{names[seat]} passes on disguises."
        case facts.ClanRanked(clan, seats, influence, honor):
            places = [f"{names[seat]} with {count}" for seat, count in zip(seats, influence, strict=True)]
            return (
                f"Influence in {CLAN_NAMES[clan]}, worth {honor} honor: {', then '.join(places) or 'none'}."
            )
        case facts.HonorAwarded(seat, clan, place, honor):
            return f"{names[seat]} gains {honor} honor as {_PLACE_NAMES[place]} in {CLAN_NAMES[clan]}."
        case facts.RumorAwarded(seat, clan, place, rumor):
            return f"{names[seat]} takes {_rumor(box, rumor)} as {_PLACE_NAMES[place]} in {CLAN_NAMES[clan]}."
        case facts.FinalScore():
            return f"{names[fact.seat]} {_final_score(fact)}."
        case facts.GameEnded(scores, _, winners):
            verb = "wins" if len(winners) == 1 else "share the win"
            return f"{_listed(names[seat] for seat in winners)} {verb} with {scores[winners[0]]} honor."
        case _:
            assert_never(fact)


def _attack(box: Box, fact: facts.Attacked) -> str:
    parts = [f"a {fact.card}"]
    if fact.kickers:
        parts.append("a kicker" if fact.kickers == 1 else f"{fact.kickers} kickers")
    parts += [SKILL_NAMES[box.effects[tile]] for tile in fact.skills]
    side = "over" if fact.approach == "strength" else "under"
    return f"plays {_listed(parts)}: {fact.approach} {fact.total} is {side} {fact.against}"


def _final_score(fact: facts.FinalScore) -> str:
    sources = {
        "treasures": fact.treasures,
        "elites": fact.elites,
        "warrior rumors": fact.warrior,
        "master rumors": fact.master,
        "courtier rumors": fact.courtier,
        "legend rumors": fact.legend,
        "dishonor rumors": fact.dishonor,
    }
    gains = _listed(f"{honor} for {source}" for source, honor in sources.items() if honor)
    return f"{f'adds {gains}, and ' if gains else ''}ends with {fact.total} honor"


def _listed(items: Iterable[str]) -> str:
    words = list(items)
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 2 else words)


def _cards(cards: Iterable[int]) -> str:
    return _listed(f"a {card}" for card in cards)


def _treasures(treasures: Iterable[Treasure]) -> str:
    def counted(kind: Treasure, count: int) -> str:
        if kind in ("jade", "gold"):
            return f"{count} {kind}"
        return f"a {kind}" if count == 1 else f"{count} {kind}s"

    return _listed(counted(kind, count) for kind, count in Counter(treasures).items())


def _skills(box: Box, tiles: Iterable[str]) -> str:
    return _listed(SKILL_NAMES[box.effects[tile]] for tile in tiles)


def _envoy(box: Box, name: str) -> str:
    envoy = box.envoys[name]
    return f"the {CLAN_NAMES[envoy.clan]} envoy aged {envoy.age}"


def _rumor(box: Box, name: str) -> str:
    return f"a {box.rumors[name].kind} rumor"


def _guard(box: Box, name: str) -> str:
    if name in box.elites:
        return f"the elite {name.replace('_', ' ').title()}"
    return f"a guard of value {box.guards[name].value}"
