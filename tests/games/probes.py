"""What the laws need to know of each game, worked out without its own `view` or `redact`."""

from collections import Counter
from contextlib import suppress

from hypothesis import strategies as st
from msgspec.structs import replace

from games.engine.steps import fold
from games.ninjato import facts as ninjato
from games.strawberry_ninja import facts as strawberry
from tests.games.histories import plain

IDS = st.from_regex(r"[a-z0-9][a-zA-Z0-9_-]{0,3}", fullmatch=True)
COPIES = st.sampled_from([1, 0, 2, 3, 7, 40, 100])


class StrawberryNinja:
    book_keeping = {"phase_began"}

    def lost_or_gained(self, history, state):
        """The components that are not in the game exactly once."""
        shown = plain(history.rules.view(state, "all"))
        field = Counter(shown["field"])
        box = Counter({card: entry["copies"] for card, entry in history.edition.data["field"].items()})
        wrong = [*(field - box), *([] if field.total() == 10 else ["field"])]
        if shown["turn"]:
            grid = [card["card"] for card in shown["grid"] if card]
            wrong += _difference(grid, [*shown["field"], "ninja"])
            wrong += _difference(shown["movement"], ["down", "left", "right", "up"])
        return wrong

    def other_secrets(self, history, facts, viewer, rng):
        """The facts, had the cards that this hunt has not shown been dealt in another order."""
        facts = list(facts)
        lay_outs = [at for at, fact in enumerate(facts) if isinstance(fact, strawberry.GridLaidOut)]
        if not lay_outs:
            if isinstance(facts[1], strawberry.FieldDrawn):
                facts[1] = strawberry.FieldDrawn(tuple(sorted(rng.sample(history.rules.box, 10))))
            return facts

        lay_out = facts[lay_outs[-1]]
        unseen = {index + (index >= lay_out.gap): index for index in range(11)}
        for at, fact in enumerate(facts[lay_outs[-1] :], lay_outs[-1]):
            match fact:
                case strawberry.CardShifted() if fact.cell in unseen:
                    unseen[fact.to] = unseen.pop(fact.cell)
                case strawberry.CardRevealed() | strawberry.CardPeeked() | strawberry.KittyPounced():
                    unseen.pop(fact.cell, None)
                case strawberry.MovementShuffled():
                    shuffle, steps_seen = at, 0
                case strawberry.KittyWalked():
                    steps_seen += 1
                case strawberry.MovementForecast():
                    steps_seen = 4
        facts[lay_outs[-1]] = replace(lay_out, cards=_mixed(lay_out.cards, unseen.values(), rng))
        facts[shuffle] = strawberry.MovementShuffled(_mixed(facts[shuffle].order, range(steps_seen, 4), rng))
        return facts

    def editions(self):
        effects = "none tunnel peek_adjacent peek_any lure extra_shift forecast reshuffle nap lose_turn"
        card = st.fixed_dictionaries({"effect": st.sampled_from(effects.split()), "copies": COPIES})
        ids = IDS | st.sampled_from(["none", "tunnel", "Gopher Hole", "苺", "_", "<b>"])
        field = st.dictionaries(ids, card, min_size=1, max_size=12)
        enough = field.filter(lambda cards: sum(card["copies"] for card in cards.values()) >= 10)
        return st.fixed_dictionaries({"field": enough})


class Ninjato:
    # The last two are silent when nothing was gained or offered.
    book_keeping = {"asked", "reward_offered", "scoring_ended", "raid_ended", "skills_offered"}

    def lost_or_gained(self, history, state):
        """Piles show only their size, so each kind is held to its copies and each pile to its total."""
        shown, data = plain(history.rules.view(state, "all")), history.edition.data
        raid = shown["raid"] or {"loot": [], "guard": None}
        # The sentry is fought first, so a guard faced with loot in hand was drawn.
        drawn = [raid["guard"]] if raid["loot"] and raid["guard"] else []

        def held(part):
            return [card for player in shown["players"] for card in player[part]]

        housed = [treasure for house in shown["houses"] for treasure in house["plain"] + house["red"]]
        sentries = [house["sentry"] for house in shown["houses"] if house["sentry"]]
        in_play = {
            "dojo": shown["dojo"] + held("hand"),
            "treasures": housed + raid["loot"] + held("treasures"),
            "guards": sentries + [guard for guard in drawn if guard in data["guards"]],
            "elites": held("elites") + [guard for guard in drawn if guard in data["elites"]],
            "envoys": shown["palace"] + held("envoys"),
            "rumors": shown["pavilion"] + held("rumors"),
            "skills": shown["sensei"] + [tile["id"] for tile in held("skills")],
        }
        wrong = []
        for name, cards in in_play.items():
            pile = shown["piles"][name]
            out = Counter(map(str, cards + pile["discards"]))
            box = Counter(
                {card: n if isinstance(n, int) else n.get("copies", 1) for card, n in data[name].items()}
            )
            missing = box.total() - out.total() - pile["size"]
            if name == "skills":
                # Tiles that nobody learns leave the game.
                missing = min(0, missing - shown["piles"]["disguises"]["size"])
            wrong += [*(out - box), *([name] if missing else [])]
        tokens = Counter((house["clan"], house["honor"]) for house in shown["houses"])
        return wrong + [token for token, count in tokens.items() if count > 1]

    def other_secrets(self, history, facts, viewer, rng):
        """The facts, had a rival been given another card that it has not shown since."""
        secret = (ninjato.CardDrawn, ninjato.HandDealt)
        draws = [at for at, fact in enumerate(facts) if isinstance(fact, secret) and fact.seat != viewer]
        for at in reversed(draws[-6:]):
            fact, card = facts[at], rng.randint(1, 5)
            if isinstance(fact, ninjato.CardDrawn):
                other = replace(fact, card=card)
            else:
                other = replace(fact, cards=tuple(sorted((card, *fact.cards[1:]))))
            changed = [*facts[:at], other, *facts[at + 1 :]]
            # The new card may not have been in the pile, or the old one may have been played.
            with suppress(ValueError, AssertionError):
                if not self.lost_or_gained(history, fold(history.rules, history.initial, changed)):
                    return changed
        return facts

    def editions(self):
        clans = ["taira", "minamoto", "go_shirakawa"]
        effects = "plus_two minus_two set_six set_zero nudge phantom switch swap refresh disguise"
        slots = st.sampled_from(["any", "same", "fan", "scroll", "vase", "jade"])
        cost = st.lists(slots, min_size=1, max_size=4)
        value = st.sampled_from([3, 0, 1, 6, 20])

        def entry(**parts):
            return st.fixed_dictionaries(parts)

        def counts(names, least):
            drawn = st.fixed_dictionaries(dict.fromkeys(names, COPIES))
            return drawn.map(lambda n: n | {names[2]: n[names[2]] + max(0, least - sum(n.values()))})

        def named(prefix, cards, least=0):
            drawn = st.lists(cards, min_size=least, max_size=4)
            return drawn.map(lambda entries: {f"{prefix}{at}": card for at, card in enumerate(entries)})

        def skill(effect):
            costs, copies = st.sampled_from(["any", 1, 3, 5]), st.sampled_from([1, 0, 4, 50])
            return entry(effect=st.just(effect), style=st.sampled_from("ab"), cost=costs, copies=copies)

        fighter = entry(strength=value | st.just(-20), stealth=value | st.just(-20))
        guard = entry(value=value, alarm=st.booleans(), copies=st.sampled_from([6, 7, 100]))
        envoy = entry(clan=st.sampled_from(clans), mask=st.booleans(), cost=cost)
        kinds = st.sampled_from(["warrior", "master", "courtier", "legend", "dishonor"])
        return entry(
            dojo=counts(["1", "2", "3", "4", "5"], 33),
            treasures=counts(["fan", "scroll", "gold", "vase", "jade"], 15),
            scoring_order=st.fixed_dictionaries(dict.fromkeys("357", st.permutations(clans))),
            guards=named("guard", guard, least=1),
            elites=named(
                "elite", entry(fighters=st.lists(fighter, min_size=1, max_size=2), honor=value, copies=COPIES)
            ),
            skills=st.fixed_dictionaries({}, optional={effect: skill(effect) for effect in effects.split()}),
            envoys=named("envoy", envoy).map(
                lambda envoys: {
                    name: card | {"age": age} for age, (name, card) in enumerate(envoys.items(), 1)
                }
            ),
            rumors=named("rumor", entry(kind=kinds, cost=cost, copies=COPIES)),
        )


PROBES = {"ninjato": Ninjato(), "strawberry-ninja": StrawberryNinja()}


def _difference(one, other):
    return [*(Counter(one) - Counter(other)), *(Counter(other) - Counter(one))]


def _mixed(items, places, rng):
    places, mixed = list(places), list(items)
    for place, source in zip(places, rng.sample(places, len(places)), strict=True):
        mixed[place] = items[source]
    return tuple(mixed)
