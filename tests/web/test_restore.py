"""A page that stays open while the server is restored from a backup."""

import pytest
from playwright.sync_api import expect

from tests.support.restores import back_up, restore
from tests.web.clicks import click_action
from tests.web.people import Person

pytestmark = pytest.mark.slow

TRAIN, DRAW = {"type": "visit_dojo"}, {"type": "draw_card"}


def test_a_page_drops_the_lost_moves_though_the_version_is_no_lower(open_window, start_stack, tmp_path):
    stack = start_stack(parts=["web"])
    with Person(stack.api) as player, Person(stack.api) as rival:
        # With this seed, seat 0 begins.
        match = player.create("ninjato", ["me", f"@{rival.name}"], seed="first")
        rival.write(f"/matches/{match['id']}/join")
        back_up(stack, tmp_path / "dump")
        lost = player.act(player.fetch(match), TRAIN)
        window = open_window(player, url=stack.url)
        window.expect_errors("net::ERR_")
        log = window.show(lost).locator(".log p")
        expect(log.last).to_contain_text("dojo")

        restore(stack, tmp_path / "dump", ["web"])
        expect(log.last).to_contain_text("restored from a backup")
        assert window.version == lost["version"]
        expect(window.prompt).to_contain_text("Place a shuriken")
        for step, action in enumerate((TRAIN, DRAW), 1):
            click_action(window.page, "ninjato", action)
            window.wait_for_version(lost["version"] + step)
        assert player.actions(match) == [TRAIN, DRAW]
