"""Each legal action as an instruction, with the numbers that come of it."""

from collections.abc import Callable, Iterable
from typing import assert_never

from games.engine.piles import minus, plus_all
from games.engine.texts import Label
from games.ninjato import actions, attacks, clans, dojo, nouns, payments
from games.ninjato.box import Box
from games.ninjato.components import Approach, Clan
from games.ninjato.nouns import CLAN_NAMES, PLACE_NAMES, counted, listed
from games.ninjato.raid_skills import OTHER_APPROACH
from games.ninjato.view import NinjatoView
from games.ninjato.words.reading import any_state, defence, mover, raid_in, to_beat


def label(box: Box, view: NinjatoView, action: actions.Action) -> Label:
    match action:
        case actions.VisitDojo():
            picks = dojo.picks_for(mover(view).hand_size)
            return Label(f"Visit the dojo for {picks} cards", {"picks": picks})
        case actions.TakeCard(card):
            return Label(f"Take a {card} from the dojo")
        case actions.DrawCard():
            return Label("Draw a card from the dojo's deck")
        case actions.DiscardCard(card):
            return Label(f"Discard a {card}")
        case actions.LearnSkill(skill, fee):
            return Label(f"Learn {_offered_skill(box, view, skill)} for {f'a {fee}' if fee else 'free'}")
        case actions.BribeEnvoy(envoy, pay):
            honor = payments.honors(box.envoys[envoy].cost)[pay]
            text = f"Bribe {nouns.envoy(box, envoy)} with {nouns.treasures(pay)}, for {honor} honor"
            return Label(text, {"honor": honor})
        case actions.SpreadRumor(rumor, pay):
            honor = payments.honors(box.rumors[rumor].cost)[pay]
            text = f"Spread {_offered_rumor(box, view, rumor)} with {nouns.treasures(pay)}, for {honor} honor"
            return Label(text, {"honor": honor})
        case actions.RaidHouse(house, approach):
            sentry = view.houses[house].sentry
            assert sentry is not None
            value = box.guards[sentry].value
            return Label(
                f"Raid house {house + 1} by {approach}, against a sentry of {value}",
                {"against": value, "attacks": _attacks_past(box, view, approach, value)},
            )
        case actions.Attack():
            return _attack(box, view, action)
        case actions.GiveUp():
            return _give_up(view)
        case actions.Banzai():
            house = raid_in(view).house
            foe = "another guard" if view.houses[house].plain else "an elite"
            return Label(f"Call banzai, and face {foe} in house {house + 1}")
        case actions.Leave():
            raid = raid_in(view)
            text = f"Leave house {raid.house + 1} with {nouns.treasures(raid.loot)}"
            return Label(text, {"treasures": len(raid.loot)})
        case actions.KeepTreasure(treasure):
            lost = minus(raid_in(view).loot, treasure)
            loss = f", and lose {nouns.treasures(lost)}" if lost else ""
            return Label(f"Keep {nouns.treasures([treasure])}{loss}", {"treasures": 1, "lost": len(lost)})
        case actions.PlaceToken(clan, worth):
            text = f"Give house {raid_in(view).house + 1} to {CLAN_NAMES[clan]}, with a token worth {worth}"
            return Label(text, {"clan_honor": clans.clan_honor(any_state(box, view), clan) + worth})
        case actions.SwitchApproach():
            return _switch(box, view)
        case actions.SwapTreasure(give, take, red):
            return Label(f"Swap the looted {give} for the house's {'red ' if red else ''}{take}")
        case actions.RefreshSkill(skill):
            raid = raid_in(view)
            effects = {"attacks": _winning_attacks(box, view, raid.approach, skill)} if raid.guard else {}
            return Label(f"Refresh {nouns.skill(box, skill)}, to use it again", effects)
        case actions.Disguise(envoy):
            influence = _influence(box, view, box.envoys[envoy].clan) + 1
            text = f"Disguise {nouns.envoy(box, envoy)}, to have {influence} influence in that clan"
            return Label(text, {"influence": influence})
        case actions.Pass():
            return Label("Use no disguise")
        case actions.TakeHonor():
            clan, place = reward(view)
            honor = clans.clan_honor(any_state(box, view), clan)
            return Label(f"Take {honor} honor as {place}", {"honor": honor})
        case actions.TakeRumor(rumor):
            return Label(
                f"Take {_offered_rumor(box, view, rumor)} for free, as {reward(view)[1]}", {"honor": 0}
            )
        case _:
            assert_never(action)


def reward(view: NinjatoView) -> tuple[Clan, str]:
    """The clan whose reward is being chosen, and the place as in "first in Taira"."""
    assert view.scoring is not None
    clan, place = view.scoring.clan, view.scoring.place
    assert clan is not None
    assert place is not None
    return clan, f"{PLACE_NAMES[place]} in {CLAN_NAMES[clan]}"


def _attack(box: Box, view: NinjatoView, action: actions.Attack) -> Label:
    raid, card, kickers = raid_in(view), action.card, action.kickers
    technique = attacks.technique(raid.approach, (box.effects[tile] for tile in action.skills))
    total, value = technique.total(raid.approach, card, kickers), defence(box, raid, raid.approach)
    parts = [f"a {card}", *([counted(kickers, "extra 3")] if kickers else [])]
    parts += [nouns.skill(box, tile) for tile in action.skills]
    return Label(
        f"Attack with {listed(parts)}: {raid.approach} {total} is {to_beat(raid.approach, value)}",
        {"total": total, "against": value, "cards": len(technique.spent(card, kickers))},
    )


def _switch(box: Box, view: NinjatoView) -> Label:
    raid = raid_in(view)
    approach = OTHER_APPROACH[raid.approach]
    value = defence(box, raid, approach)
    return Label(
        f"Switch to {approach}, and need a total {to_beat(approach, value)}",
        {"against": value, "attacks": _winning_attacks(box, view, approach)},
    )


def _winning_attacks(box: Box, view: NinjatoView, approach: Approach, *refreshed: str) -> int:
    return _attacks_past(box, view, approach, defence(box, raid_in(view), approach), *refreshed)


def _attacks_past(box: Box, view: NinjatoView, approach: Approach, value: int, *refreshed: str) -> int:
    player = mover(view)
    assert player.hand is not None
    ready = plus_all(tuple(tile.id for tile in player.skills if tile.ready), refreshed)
    return len(attacks.winning(box, player.hand, ready, approach, value))


def _give_up(view: NinjatoView) -> Label:
    loot = raid_in(view).loot
    if len(loot) > 1:
        return Label(f"Give up the fight, and keep 1 of {len(loot)} treasures", {"lost": len(loot) - 1})
    return Label(f"Give up the fight, and leave with {nouns.treasures(loot) or 'nothing'}", {"lost": 0})


def _influence(box: Box, view: NinjatoView, clan: Clan) -> int:
    rows = clans.standings(box, any_state(box, view), clan)
    return next(influence for influence, _, seat in rows if seat == view.active)


def _offered_skill(box: Box, view: NinjatoView, tile: str) -> str:
    return _told_apart(
        tile, view.sensei, lambda name: nouns.skill(box, name), lambda name: f"{box.skills[name].style} style"
    )


def _offered_rumor(box: Box, view: NinjatoView, rumor: str) -> str:
    return _told_apart(
        rumor,
        view.pavilion,
        lambda name: nouns.rumor(box, name),
        lambda name: f"priced at {nouns.cost(box.rumors[name].cost)}",
    )


def _told_apart(
    card: str, row: Iterable[str], name: Callable[[str], str], detail: Callable[[str], str]
) -> str:
    """A card's name, with as much more as tells it from the rest of its row: a detail, or else its id."""
    namesakes = [other for other in row if other != card and name(other) == name(card)]
    if not namesakes:
        return name(card)
    return f"{name(card)} ({card if detail(card) in map(detail, namesakes) else detail(card)})"
