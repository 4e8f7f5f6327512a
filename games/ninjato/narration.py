"""Each fact as a sentence that a player would say."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from games.ninjato import facts, nouns
from games.ninjato.box import Box
from games.ninjato.nouns import CLAN_NAMES, PLACE_NAMES, SKILL_NAMES, listed

_PILE_NAMES = {"dojo": "dojo cards", "guards": "guards", "elites": "elites", "treasures": "treasures"}


def describe(box: Box, fact: facts.Fact, names: Sequence[str]) -> str:
    match fact:
        case facts.Asked() | facts.RewardOffered() | facts.ScoringEnded():
            return ""
        case facts.Reshuffled(pile):
            return f"The discarded {_PILE_NAMES[pile]} are shuffled back."
        case facts.OrderDrawn(order):
            return f"The turn order is {listed(names[seat] for seat in order)}."
        case facts.HandDealt(seat, count, cards):
            return f"{names[seat]} is dealt {nouns.cards(cards) if cards else f'{count} cards'}."
        case facts.TokenPlaced(placer, house, clan, honor):
            token = f"{CLAN_NAMES[clan]}, with a token worth {honor}"
            if placer is None:
                return f"House {house + 1} belongs to {token}."
            return f"{names[placer]} hands house {house + 1} to {token}."
        case facts.SentryPosted(house, guard):
            return f"A sentry of value {box.guards[guard].value} takes post at house {house + 1}."
        case facts.HouseStocked(house, treasures):
            return f"House {house + 1} gains {nouns.treasures(treasures)}."
        case facts.CardsOffered(cards):
            return f"The dojo turns up {nouns.cards(cards)}."
        case facts.SkillsOffered(skills, _):
            return f"The sensei offers {_skills(box, skills) or 'nothing more'}."
        case facts.EnvoysOffered(envoys):
            return f"The palace receives {listed(nouns.envoy(box, envoy) for envoy in envoys)}."
        case facts.RumorsOffered(rumors):
            return f"The pavilion hears {listed(nouns.rumor(box, rumor) for rumor in rumors)}."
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
            bribed = nouns.envoy(box, envoy)
            return f"{names[seat]} bribes {bribed} with {nouns.treasures(pay)}, for {honor} honor."
        case facts.RumorSpread(seat, rumor, pay, honor):
            spread = nouns.rumor(box, rumor)
            return f"{names[seat]} spreads {spread} with {nouns.treasures(pay)}, for {honor} honor."
        case facts.RaidBegan(seat, house, approach, guard):
            sentry = f"a sentry of value {box.guards[guard].value}"
            return f"{names[seat]} raids house {house + 1} by {approach}, and faces {sentry}."
        case facts.Attacked():
            return f"{names[fact.seat]} {_attack(box, fact)}."
        case facts.FighterFaced(seat, guard, _):
            return f"{names[seat]} faces the second fighter of {nouns.guard(box, guard)}."
        case facts.GuardBeaten(seat, guard, fate):
            if fate == "kept":
                return f"{names[seat]} defeats {nouns.guard(box, guard)}, and keeps the card."
            return f"The {'sentry' if fate == 'stays' else 'guard'} is beaten."
        case facts.TreasureLooted(seat, treasure, _):
            return f"{names[seat]} loots {nouns.treasures([treasure])}."
        case facts.GuardDrawn(seat, guard, _):
            return f"{names[seat]} calls banzai, and faces {nouns.guard(box, guard)}."
        case facts.AlarmSounded(house, added, reddened):
            gain = f"house {house + 1} gains {nouns.treasures([added])}, and " if added else ""
            return f"The alarm sounds: {gain}{nouns.treasures([reddened])} turns red."
        case facts.ApproachSwitched(seat, _, approach):
            return f"{names[seat]} switches to {approach}."
        case facts.TreasureSwapped(seat, _, give, take, _, turned):
            then = f", and {nouns.treasures([turned])} turns red" if turned else ""
            return f"{names[seat]} swaps {nouns.treasures([give])} for {nouns.treasures([take])}{then}."
        case facts.SkillRefreshed(seat, _, refreshed):
            return f"{names[seat]} makes {_skills(box, [refreshed])} ready again."
        case facts.GaveUp(seat, _, _):
            return f"{names[seat]} gives up the fight."
        case facts.HouseCleared(seat, house, _, gained):
            return f"{names[seat]} empties house {house + 1}, and takes home {nouns.treasures(gained)}."
        case facts.RaidEnded(seat, house, gained, lost):
            loss = f", and loses {nouns.treasures(lost)}" if lost else ""
            leaves = f"{names[seat]} leaves house {house + 1}"
            return f"{leaves} with {nouns.treasures(gained)}{loss}." if gained else ""
        case facts.RoundEnded(number, order, _):
            return f"Round {number} ends. The turn order is now {listed(names[seat] for seat in order)}."
        case facts.ScoringBegan(_, clans):
            return f"The clans are scored: {listed(CLAN_NAMES[clan] for clan in clans)}."
        case facts.EnvoyDisguised(seat, _, envoy):
            return f"{names[seat]} disguises {nouns.envoy(box, envoy)}, for one more influence."
        case facts.DisguisePassed(seat):
            return f"{names[seat]} passes on disguises."
        case facts.ClanRanked(clan, seats, influence, honor):
            places = [f"{names[seat]} with {count}" for seat, count in zip(seats, influence, strict=True)]
            return (
                f"Influence in {CLAN_NAMES[clan]}, worth {honor} honor: {', then '.join(places) or 'none'}."
            )
        case facts.HonorAwarded(seat, clan, place, honor):
            return f"{names[seat]} gains {honor} honor as {PLACE_NAMES[place]} in {CLAN_NAMES[clan]}."
        case facts.RumorAwarded(seat, clan, place, rumor):
            taken = nouns.rumor(box, rumor)
            return f"{names[seat]} takes {taken} as {PLACE_NAMES[place]} in {CLAN_NAMES[clan]}."
        case facts.FinalScore():
            return f"{names[fact.seat]} {_final_score(fact)}."
        case facts.GameEnded(scores, _, winners):
            verb = "wins" if len(winners) == 1 else "share the win"
            return f"{listed(names[seat] for seat in winners)} {verb} with {scores[winners[0]]} honor."
        case _:
            assert_never(fact)


def _attack(box: Box, fact: facts.Attacked) -> str:
    parts = [f"a {fact.card}"]
    if fact.kickers:
        parts.append("a kicker" if fact.kickers == 1 else f"{fact.kickers} kickers")
    parts += [SKILL_NAMES[box.effects[tile]] for tile in fact.skills]
    side = "over" if fact.approach == "strength" else "under"
    return f"plays {listed(parts)}: {fact.approach} {fact.total} is {side} {fact.against}"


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
    gains = listed(f"{honor} for {source}" for source, honor in sources.items() if honor)
    return f"{f'adds {gains}, and ' if gains else ''}ends with {fact.total} honor"


def _skills(box: Box, tiles: Iterable[str]) -> str:
    return listed(SKILL_NAMES[box.effects[tile]] for tile in tiles)
