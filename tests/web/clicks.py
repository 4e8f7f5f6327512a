"""How a player makes each of the API's actions: by touching the pieces that it is about."""

import tomllib

from tests.support.environment import ROOT

NINJATO = tomllib.loads((ROOT / "seeds/editions/ninjato/standard-1.toml").read_text())
CLANS = {"taira": "Taira", "minamoto": "Minamoto", "go_shirakawa": "Go-Shirakawa"}
SKILL_NAMES = {"set_six": "Set to Six", "set_zero": "Set to Zero"}


def pieces(page, area, label, state=""):
    """The pieces in an area that may be touched, by the start of what a screen reader calls them."""
    return page.locator(f'[aria-label="{area}"] button[aria-label^="{label}"]{state}')


def unchosen(page, area, label):
    return pieces(page, area, label, ':not([aria-pressed="true"])').first


def answer(page, text):
    return page.locator(".prompt-controls button", has_text=text)


def insist(page, selector, text=""):
    """Presses a control, and if that is marked as hopeless, goes on in spite of the warning."""
    page.locator(selector, has_text=text).wait_for()
    hopeless = page.locator(f"{selector}.hopeless", has_text=text).count()
    page.locator(selector, has_text=text).click()
    if hopeless:
        answer(page, "anyway").click()


def cell(page, number):
    return page.locator(f'button[aria-label*="row {number // 4 + 1}, column {number % 4 + 1}"]')


def skill(tile):
    effect = NINJATO["skills"][tile]["effect"]
    return SKILL_NAMES.get(effect, effect.replace("_", " ").title())


def envoy(name):
    card = NINJATO["envoys"][name]
    return f"{CLANS[card['clan']]} envoy aged {card['age']}"


def rumor(page, name):
    card = NINJATO["rumors"][name]
    cost = {"any": "any 2", "jade": "1 jade"}.get(card["cost"][0], f"a {card['cost'][0]}")
    return pieces(page, "Pavilion", card["kind"].title(), f'[aria-label*="Costs {cost},"]').first


def pay(page, treasures, verb):
    """Takes back the suggested payment, and puts this one together."""
    suggested = page.locator('[aria-label="Treasure"] [aria-pressed="true"]')
    suggested.first.wait_for()
    for left in reversed(range(suggested.count())):
        suggested.first.click()
        suggested.nth(left).wait_for(state="detached")
    page.locator(".prompt-controls button:disabled", has_text=verb).wait_for()
    for treasure in treasures:
        unchosen(page, "Treasure", treasure.title()).click()
    answer(page, verb).click()


def attack(page, card, kickers, tiles):
    unchosen(page, "Hand", f"{'Phantom' if 'phantom' in tiles else 'Card'} {card}").click()
    for _ in range(kickers):
        unchosen(page, "Hand", "Card 3").click()
    for tile in tiles:
        if tile != "phantom":
            unchosen(page, "Skills", skill(tile)).click()
    answer(page, "Attack").click()


def click_ninjato(page, action):
    match action:
        case {"type": "visit_dojo"}:
            pieces(page, "Dojo", "Train").click()
        case {"type": "take_card", "card": card}:
            pieces(page, "Dojo", f"Card {card}").first.click()
        case {"type": "draw_card"}:
            pieces(page, "Dojo", "Deck").click()
        case {"type": "discard_card", "card": card}:
            pieces(page, "Hand", f"Card {card}").first.click()
        case {"type": "learn_skill", "skill": tile, "pay": card}:
            pieces(
                page, "Sensei", skill(tile), f'[aria-label*="{NINJATO["skills"][tile]["style"]}" i]'
            ).first.click()
            if card:
                pieces(page, "Hand", f"Card {card}").first.click()
            answer(page, "Learn").click()
        case {"type": "bribe_envoy", "envoy": name, "pay": treasures}:
            pieces(page, "Palace", envoy(name)).click()
            pay(page, treasures, "Bribe")
        case {"type": "spread_rumor", "rumor": name, "pay": treasures}:
            rumor(page, name).click()
            pay(page, treasures, "Spread")
        case {"type": "raid", "house": house, "approach": approach}:
            insist(page, f'button[aria-label^="Raid house {house + 1} by {approach}"]')
        case {"type": "banzai"}:
            insist(page, ".prompt-controls button", "Banzai")
        case {"type": "attack", "card": card, "kickers": kickers, "skills": tiles}:
            attack(page, card, kickers, tiles)
        case {"type": "keep_treasure", "treasure": treasure}:
            pieces(page, "Loot", treasure.title()).first.click()
        case {"type": "place_token", "clan": clan, "honor": honor}:
            pieces(page, "Raid", f"{CLANS[clan]}, {honor} honor").click()
        case {"type": "switch_approach"}:
            pieces(page, "Skills", "Switch").first.click()
            answer(page, "Switch").click()
        case {"type": "swap_treasure", "give": give, "take": take, "red": red}:
            pieces(page, "Skills", "Swap").first.click()
            pieces(page, "Loot", give.title(), "[aria-pressed]").first.click()
            side = '[aria-label*="red:"]'
            pieces(page, "In the house", take.title(), side if red else f":not({side})").first.click()
        case {"type": "refresh_skill", "skill": tile}:
            pieces(page, "Skills", "Refresh").first.click()
            pieces(page, "Skills", f"{skill(tile)}, used").first.click()
        case {"type": "disguise", "envoy": name}:
            pieces(page, "Envoys", envoy(name)).click()
        case {"type": "take_rumor", "rumor": name}:
            rumor(page, name).click()
        case {"type": kind}:
            texts = {"give_up": "Give up", "take_honor": "Take", "pass": "No disguise"}
            answer(page, texts.get(kind, kind.title())).click()


def click_strawberry_ninja(page, action):
    match action:
        case {"type": "lay_out", "gap": gap, "kitty": kitty}:
            cell(page, gap).click()
            cell(page, kitty).click()
        case {"cell": number}:
            cell(page, number).click()
        case {"type": "pounce"}:
            insist(page, ".prompt-controls button", "Pounce")
        case {"type": "pass"}:
            page.locator(".prompt-controls button").first.click()


def click_action(page, game, action):
    {"ninjato": click_ninjato, "strawberry-ninja": click_strawberry_ninja}[game](page, action)
