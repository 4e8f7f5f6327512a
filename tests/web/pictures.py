"""Remakes the README's pictures. The suite does not collect this. After `scripts/test` has run once:

.tools/bin/uv run --frozen --with pillow python -m pytest tests/web/pictures.py
"""

from io import BytesIO

import pytest
from PIL import Image

from tests.support.environment import ROOT
from tests.support.stack import wait_until
from tests.web.people import Person

IMAGES = ROOT / "docs" / "images"


@pytest.fixture(scope="module")
def ada(server):
    with Person(server.api, named=True) as person:
        person.session["account"] |= person.patch("/me", json={"username": "Ada"}).json()
        yield person


def play(ada, game, seats, until):
    """Ada takes the hints, but for a lapse now and then, until the match is as wanted."""
    match = ada.create(game, seats, seed="pictures")

    def her_turn():
        now = ada.fetch(match)
        return now["to_act"] in (0, None) and now

    while not until(match := wait_until(her_turn)):
        hints = ada.read(f"/matches/{match['id']}/hint")["hints"]
        ada.act(match, hints[-1 if match["version"] % 13 == 0 else 0]["action"])
    return match


def save(page, name):
    """With a palette, which makes the file a third of the size."""
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


def seated(open_window, ada):
    window = open_window(ada)
    window.page.add_init_script("localStorage.setItem('tatami.pointers', false)")
    return window


def test_ninjato(open_window, ada):
    def may_bribe(match):
        return match["state"]["round"] >= 4 and any(
            a["type"] == "bribe_envoy" for a in match["legal_actions"]
        )

    page = seated(open_window, ada).show(play(ada, "ninjato", ["me", "ai:medium", "ai:easy"], may_bribe))
    page.locator(".palace .legal").first.click()
    page.mouse.move(0, 0)
    save(page, "ninjato.png")


def test_strawberry_ninja(open_window, ada):
    def well_begun(match):
        return match["state"]["turn"] >= 7 and match["state"]["phase"] == "shift"

    page = seated(open_window, ada).show(play(ada, "strawberry-ninja", ["me", "ai:medium"], well_begun))
    save(page, "strawberry-ninja.png")


def test_review(open_window, ada):
    match = play(ada, "ninjato", ["me", "ai:medium"], lambda match: match["status"] == "finished")
    window = open_window(ada, viewport={"width": 1366, "height": 1010})
    window.go(f"/matches/{match['id']}/review").locator(".turning-point").first.wait_for()
    save(window.page, "review.png")
