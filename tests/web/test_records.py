"""Statistics on a profile, and what a replay says of where a match is from."""

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import to_builtins
from playwright.sync_api import expect

from games.record import signatures
from tests.support.stack import wait_until
from tests.web.people import recordings, shortest
from tests.web.window import DESKTOP, PHONE


@pytest.fixture
def resigned(guest, new_person):
    """A private match, which the second seat gave up after each had decided."""
    players = [guest, new_person()]
    match = guest.create("ninjato", ["me", f"@{players[1].name}"], visibility="private")
    match, waiting = players[1].write(f"/matches/{match['id']}/join"), {0, 1}
    while waiting:
        waiting.discard(seat := match["to_act"])
        seen = players[seat].fetch(match)
        match = players[seat].act(seen, seen["legal_actions"][0])
    return players[1].write(f"/matches/{match['id']}/resign")


def played_out(recording, players):
    """A recorded game with a player in each seat. Gives the first one's score and whether they won."""
    host, *others = players[: recording["seats"]]
    match = host.create("ninjato", ["me", *(f"@{other.name}" for other in others)], seed=recording["seed"])
    for other in others:
        match = other.write(f"/matches/{match['id']}/join")
    for action in recording["actions"]:
        match = players[match["to_act"]].act(match, action)
    return match["result"]["scores"][0], 0 in match["result"]["winners"]


def test_a_profile_shows_each_games_figures_and_one_opponents(open_window, guest, new_person, resigned):
    larger = min((r for r in recordings("ninjato") if r["seats"] > 2), key=lambda r: len(r["actions"]))
    players = [guest, *(new_person() for _ in range(larger["seats"] - 1))]
    scores, wins = zip(*(played_out(each, players) for each in (shortest("ninjato"), larger)), strict=True)
    guest.write(f"/matches/{resigned['id']}/review")
    wait_until(lambda: guest.read(f"/matches/{resigned['id']}/review")["status"] == "done")
    guest.replay(shortest("strawberry-ninja"))
    for screen in (DESKTOP, PHONE):
        window = open_window(guest, screen=screen)
        page = window.go(f"/players/{guest.name}")
        expect(page.locator(".totals dd")).to_have_text(
            ["3", f"{(1 + sum(wins)) / 3:.0%}", f"{sum(scores) / 2:g}", str(max(scores))]
        )
        expect(page.locator(".stats .chart")).to_be_visible()
        expect(page.get_by_role("table", name="By number of players").locator("tbody tr")).to_have_count(2)
        expect(page.locator(".bars")).to_contain_text("Clan rewards")
        expect(page.locator(".yardstick .own")).to_contain_text("This player")
        window.check_screen()
    window.button(resigned["seats"][1]["name"]).click()
    expect(page.locator(".totals dd").first).to_have_text("1")
    page.get_by_role("radio", name="Strawberry Ninja").check()
    expect(page.locator(".bars")).to_contain_text("% of 1 match")


def test_a_replay_says_who_signed_an_import(open_window, guest, resigned):
    export, stranger = guest.read(f"/matches/{resigned['id']}/export"), Ed25519PrivateKey.generate()
    renamed = export | {"seats": [seat | {"name": "champion"} for seat in export["seats"]]}
    window = open_window(guest, screen=PHONE)
    for document, said in (
        (export, "Signed by Tatami"),
        (renamed | {"signature": None}, "its names prove nothing"),
        (renamed | {"signature": to_builtins(signatures.sign(renamed, stranger))}, "unknown signer"),
    ):
        page = window.go(f"/matches/{guest.write('/imports', **document)['id']}?at=4")
        expect(page.locator(".provenance")).to_contain_text(said)
    window.check_screen()


def test_an_old_position_of_a_private_match_is_played_on_in_private(open_window, guest, resigned):
    window = open_window(guest)
    page = window.go(f"/matches/{resigned['id']}?at={resigned['version']}")
    tag = page.locator(".seat-label .tag", has_text="resigned")
    expect(tag.first).to_be_visible()
    for widened, visibility in ((False, "private"), (True, "unlisted")):
        window.go(f"/matches/{resigned['id']}?at=4")
        window.wait_for_version(4)
        expect(tag).to_have_count(0)
        window.button("Play on").click()
        page.get_by_label("Let anyone with the link watch").set_checked(widened)
        expect(page.get_by_role("dialog").get_by_role("alert")).to_have_count(int(widened))
        window.confirm("Play on")
        page.locator(".prompt.yours").wait_for()
        assert guest.fetch(window.match)["visibility"] == visibility
