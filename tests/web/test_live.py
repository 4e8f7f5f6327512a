"""Playing with others, and through a bad network."""

import re

from playwright.sync_api import expect

from tests.support.stack import wait_until
from tests.web.clicks import cell, click_action
from tests.web.people import Person, shortest
from tests.web.window import PHONE

LAY_OUT = {"type": "lay_out", "gap": 5, "kitty": 0}
TRAIN, DRAW = {"type": "visit_dojo"}, {"type": "draw_card"}
# With this seed, seat 0 begins a two-seat game of Ninjato.
SEED = "first"


def ninjato_between(host, rival, **settings):
    match = host.create("ninjato", ["me", f"@{rival.name}"], seed=SEED, **settings)
    rival.write(f"/matches/{match['id']}/join")
    match = host.fetch(match)
    assert match["to_act"] == 0
    return match


def test_two_browsers_meet_by_link_and_see_each_others_moves(open_window, guest):
    host, friend = open_window(guest), open_window(screen=PHONE)
    host.go("/").get_by_role("region", name="Ninjato").get_by_role("link", name="Invite a friend").click()
    host.page.get_by_label("Who may watch").select_option("private")
    host.button("Create the match").click()
    friend.page.goto(host.page.get_by_label("Invitation link").input_value())
    friend.button("Take a seat").click()

    for window in (host, friend):
        expect(window.page.get_by_role("group", name="Hand").locator(".dojo-card")).to_have_count(4)
    match = guest.fetch(host.match)
    for mover, watcher in [(host, friend), (friend, host)][:: 1 if match["to_act"] == 0 else -1]:
        expect(mover.page).to_have_title(re.compile("Your turn"))
        expect(mover.prompt.get_by_role("timer")).to_have_text(re.compile("2d 23h|3d 0h"))
        expect(watcher.prompt).to_contain_text("is to place a shuriken")
        expect(watcher.page.locator("button.legal")).to_have_count(0)
        for action in (TRAIN, DRAW, DRAW):
            version = mover.version
            click_action(mover.page, "ninjato", action)
            for window in (mover, watcher):
                window.wait_for_version(version + 1)
        expect(mover.page.locator(".log p").last).to_contain_text(re.compile(r"You draw a \d"))
        expect(watcher.page.locator(".log p").last).to_contain_text("draws a card")

    friend.button("Resign").click()
    friend.confirm("Resign")
    expect(host.prompt).to_contain_text("You win by forfeit")

    host.button("Rematch").click()
    friend.page.get_by_text(f"{guest.name} offers a rematch.").wait_for()
    friend.button("Accept").click()
    for window in (host, friend):
        window.page.wait_for_url(lambda url: match["id"] not in url)
        expect(window.page.get_by_role("region", name="House 1")).to_be_visible()
    assert host.match == friend.match != {"id": match["id"]}


def test_the_others_moves_are_shown_one_at_a_time(open_window, guest, new_person):
    rival = new_person()
    match = ninjato_between(rival, guest)
    start = match["version"]
    # So slow that a move is shown only when the test winds the page's clock on.
    beat = 30 * 60 * 1000
    window = open_window(guest, pace=beat)
    window.page.clock.install()
    page = window.show(match)

    for action in (TRAIN, DRAW, DRAW):
        match = rival.act(match, action)
    expect(page).to_have_title(re.compile("Your turn"))
    assert window.version == start
    for step in (1, 2):
        page.clock.fast_forward(beat)
        window.wait_for_version(start + step)
        expect(page.locator("button.legal")).to_have_count(0)
    window.button("Skip").click()
    window.wait_for_version(start + 3)
    expect(window.prompt).to_contain_text("Place a shuriken")


def test_a_lost_connection_is_shown_and_mends_itself(open_window, guest, new_person):
    rival = new_person()
    match = ninjato_between(rival, guest)
    window = open_window(guest)
    window.expect_errors("ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED")
    page = window.show(match)
    lost = page.get_by_text("Connection lost")

    window.context.set_offline(True)
    expect(lost).to_be_visible()
    for action in (TRAIN, DRAW, DRAW):
        match = rival.act(match, action)
    window.context.set_offline(False)
    window.wait_for_version(match["version"])
    expect(lost).to_be_hidden()
    expect(page.locator(".log p")).to_have_count(len(guest.events(match)))
    expect(page.locator(".log .turn").last.locator("p")).to_have_text(
        [event["text"] for event in guest.events(match)[-3:]]
    )

    window.context.set_offline(True)
    click_action(page, "ninjato", TRAIN)
    expect(lost).to_be_visible()
    window.context.set_offline(False)
    window.wait_for_version(match["version"] + 1)
    assert guest.actions(match, after=match["version"]) == [TRAIN]


def test_a_move_made_while_the_server_is_down_is_played_when_it_returns(open_window, start_stack):
    stack = start_stack(parts=["web"])
    with Person(stack.api) as person:
        match = person.create("strawberry-ninja", ["me"])
        window = open_window(person, url=stack.url)
        window.expect_errors("net::ERR_")
        page = window.show(match)

        stack.kill("web")
        expect(page.get_by_text("Connection lost")).to_be_visible()
        click_action(page, "strawberry-ninja", LAY_OUT)
        stack.start("web")
        window.wait_for_version(match["version"] + 1)
        expect(page.get_by_text("Connection lost")).to_be_hidden()
        assert person.actions(match) == [LAY_OUT]


def test_play_goes_on_where_streams_are_blocked(open_window, guest, new_person):
    rival = new_person()
    match = ninjato_between(rival, guest)
    window = open_window(guest)
    window.expect_errors("ERR_FAILED.*/stream")
    window.page.route(re.compile(r"/stream\?"), lambda route: route.abort())
    window.show(match)
    window.wait_for_version(rival.act(match, TRAIN)["version"])


def test_a_move_made_in_a_stale_position_is_refused_and_the_board_mends(window, guest):
    match = guest.create("ninjato", ["me", "ai:easy"], seed=SEED)
    window.become(guest)
    window.expect_errors("status of 409")
    page = window.show(match)

    def overtake(route):
        guest.act(match, TRAIN)
        route.continue_()

    page.route("**/actions?*", overtake, times=1)
    click_action(page, "ninjato", {"type": "raid", "house": 0, "approach": "strength"})
    expect(page.locator(".toast")).to_contain_text("that move was not played")
    expect(window.prompt).to_contain_text("from the dojo")
    assert guest.actions(match) == [TRAIN]


def test_a_move_whose_answer_is_lost_is_played_once(window, guest):
    match = guest.create("ninjato", ["me", "ai:easy"], seed=SEED)
    window.become(guest)
    window.expect_errors("ERR_CONNECTION_RESET")
    page = window.show(match)

    def lose_the_answer(route):
        route.fetch()
        route.abort("connectionreset")

    page.route("**/actions?*", lose_the_answer, times=1)
    with page.expect_response("**/actions?*") as second_try:
        click_action(page, "ninjato", TRAIN)
    assert second_try.value.headers["idempotent-replayed"] == "true"
    window.wait_for_version(match["version"] + 1)
    assert guest.actions(match) == [TRAIN]


def hold_moves(page):
    """The routes of the moves that are sent, which wait until the test lets them go on."""
    held = []
    page.route("**/actions?*", lambda route: held.append(route))
    return held


def test_no_command_is_dropped_while_a_move_is_on_its_way(open_window, guest):
    match = guest.act(guest.create("ninjato", ["me", "ai:easy"], seed=SEED), TRAIN)
    window = open_window(guest)
    window.expect_errors("status of 409")
    page = window.show(match)
    held, toast = hold_moves(page), page.locator(".toast")

    click_action(page, "ninjato", DRAW)
    for other in (
        page.locator('[aria-label="Dojo"] button[aria-label^="Card"]').first,
        window.button("Undo"),
    ):
        other.click()
        expect(toast).to_contain_text("Your last move is still on its way")
        window.button("Dismiss").click()
    window.button("Resign").click()
    window.confirm("Resign")
    expect(window.prompt).to_contain_text("wins by forfeit")
    [move] = held
    move.continue_()
    expect(toast).to_contain_text("that move was not played")
    assert guest.actions(match) == [TRAIN]


def test_a_move_is_still_sent_after_its_table_is_left(open_window, guest):
    match = guest.create("ninjato", ["me", "ai:easy"], seed=SEED)
    window = open_window(guest)
    window.expect_errors("ERR_FAILED")
    page = window.show(match)
    held = hold_moves(page)
    click_action(page, "ninjato", TRAIN)
    page.get_by_role("link", name="History").click()
    page.get_by_role("slider", name="Position").wait_for()

    with page.expect_request("**/actions?*"):
        held[0].abort()
    with page.expect_response("**/actions?*"):
        wait_until(lambda: page.title() and len(held) == 2)
        held[1].continue_()
    assert guest.actions(match) == [TRAIN]


def test_pass_and_play_hides_a_hand_between_seats(open_window, guest):
    match = guest.create("ninjato", ["me", "me"], seed=SEED)
    window = open_window(guest)
    page = window.show(match)
    faces = page.locator(".tray .dojo-card:not(.face-down) b")

    for seat in (0, 1):
        match = guest.fetch(match)
        expect(window.prompt).to_contain_text(f"Pass the screen to {match['seats'][seat]['label']}")
        expect(faces).to_have_count(0)
        window.button("Show my hand").click()
        expect(faces).to_have_text([str(card) for card in match["state"]["players"][seat]["hand"]])
        window.button("Hide my hand").click()
        expect(faces).to_have_count(0)
        expect(window.prompt).to_contain_text(("1st player", "2nd player")[seat])
        window.button("Show my hand").click()
        expect(window.prompt.locator(".tag")).to_have_text(match["seats"][seat]["label"])
        for step, action in enumerate((TRAIN, DRAW, DRAW), 1):
            click_action(page, "ninjato", action)
            window.wait_for_version(match["version"] + step)

    expect(faces).to_have_count(0)
    expect(page.get_by_role("log")).not_to_contain_text(re.compile(r"(draws|dealt) a \d"))


def test_a_hint_can_be_played_and_a_move_undone(open_window, guest):
    match = guest.act(guest.create("strawberry-ninja", ["me"], seed=SEED), LAY_OUT)
    window = open_window(guest)
    page = window.show(match)
    expect(window.button("Undo")).to_be_disabled()
    window.button("Undo").click(force=True)
    expect(page.locator(".toast")).to_contain_text("drew or turned up a card")
    best = guest.read(f"/matches/{match['id']}/hint")["hints"][0]["action"]

    window.button("Hint").click()
    window.button("Play it").click()
    expect(window.prompt).to_contain_text("Slide a second card")
    assert guest.actions(match) == [LAY_OUT, best]

    window.button("Undo").click()
    expect(window.prompt).to_contain_text("Slide a card into the gap")
    expect(page.locator(".log .undone")).to_contain_text("You slide a card")
    assert guest.fetch(match)["state"] == match["state"]


def test_a_slid_card_is_the_same_element_in_its_new_cell(open_window, guest):
    """That is what lets it glide there."""
    match = guest.act(guest.create("strawberry-ninja", ["me"], seed=SEED), LAY_OUT)
    window = open_window(guest, reduced_motion="no-preference")
    page = window.show(match)
    card = page.locator('.cell[style="--column: 2; --row: 1;"]:has(.field-card)').element_handle()
    cell(page, 6).click()
    window.wait_for_version(match["version"] + 1)
    assert card.get_attribute("style") == "--column: 1; --row: 1;"


def test_a_spectator_watches_to_the_end_without_an_account(window, guest):
    recording = shortest("strawberry-ninja")
    match = guest.replay(recording, -3)
    page = window.show(match)
    expect(page.locator(".target")).to_have_count(0)
    for action in recording["actions"][-3:]:
        match = guest.act(match, action)
    window.wait_for_version(match["version"])
    expect(window.prompt).to_contain_text("the team")
    expect(window.button("Rematch")).to_have_count(0)
