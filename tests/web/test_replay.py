"""Going through a finished match, and taking it elsewhere."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.commands import succeeds
from tests.web.people import Person, shortest

RECORDING = shortest("ninjato")


@pytest.fixture(scope="module")
def finished(server):
    with Person(server.api) as person:
        return person.replay(RECORDING)


def honors(state):
    return [str(state["players"][seat]["honor"]) for seat in state["order"]]


def test_slider_keys_and_autoplay_move_through_the_match(open_window, guest, finished):
    window = open_window()
    page = window.show(finished)
    page.get_by_role("link", name="Replay").click()
    slider = page.get_by_role("slider", name="Position")
    expect(slider).to_have_value("0")
    first = window.version

    slider.fill("100")
    window.wait_for_version(first + 100)
    state = guest.fetch(finished, at=first + 100)["state"]
    expect(page.locator(".player-head .count")).to_have_text(honors(state))
    expect(page.locator(".chart polyline")).to_have_count(RECORDING["seats"])

    for key, version in [
        ("ArrowRight", first + 101),
        ("ArrowLeft", first + 100),
        ("End", finished["version"]),
    ]:
        page.keyboard.press(key)
        window.wait_for_version(version)
    expect(page.get_by_role("region", name="Final score")).to_be_visible()
    page.keyboard.press("Home")
    window.wait_for_version(first)

    slider.fill(str(int(slider.get_attribute("max")) - 3))
    window.button("Play").click()
    window.wait_for_version(finished["version"])
    expect(window.button("Play")).to_be_visible()


def test_a_link_opens_the_same_position_and_viewpoint(open_window, guest, finished):
    window = open_window()
    page = window.go(f"/matches/{finished['id']}?at=20")
    faces = ".tray .dojo-card:not(.face-down) b"
    page.get_by_label("See", exact=True).select_option("spectator")
    expect(page.locator(".tray .face-down")).to_be_visible()
    page.get_by_label("See", exact=True).select_option("1")
    page.wait_for_url(re.compile("seat=1"))
    page.get_by_label("See", exact=True).press("ArrowRight")
    page.wait_for_url(re.compile("at=21"))
    expect(page.get_by_label("See", exact=True)).to_have_value("1")

    window.button("Link").click()
    other = open_window()
    other.page.goto(page.get_by_role("textbox", name="Link").input_value())
    other.wait_for_version(21)
    hand = guest.fetch(finished, at=21, seat=1)["state"]["players"][1]["hand"]
    assert hand
    expect(other.page.locator(faces)).to_have_text([str(card) for card in hand])


def test_playing_on_from_a_position(open_window, guest, finished):
    window = open_window(guest)
    page = window.go(f"/matches/{finished['id']}?at=60")
    window.button("Play on").click()
    window.confirm("Play on")
    page.locator(".prompt.yours").wait_for()
    fork = guest.fetch(window.match)
    assert fork["origin"] == "fork"
    assert fork["state"] == guest.fetch(finished, at=60, seat=fork["viewer"])["state"]


def test_a_seat_for_anyone_in_play_on_is_listed(open_window, guest, new_person, finished):
    window = open_window(guest)
    page = window.go(f"/matches/{finished['id']}?at=60")
    window.button("Play on").click()
    expect(page.get_by_role("dialog")).to_contain_text("Cards already dealt stay where they are")
    page.get_by_label("In place of").first.select_option("open")
    expect(page.get_by_role("note")).to_contain_text("makes it public")
    window.confirm("Play on")
    page.get_by_label("Invitation link").wait_for()
    joinable = new_person().read("/matches", joinable=True)["results"]
    assert window.match["id"] in [match["id"] for match in joinable]


def open_export(window, path):
    with window.go("/matches").expect_file_chooser() as chooser:
        window.button("Open an export").click()
    chooser.value.set_files(path)


def test_an_export_is_downloaded_and_opened_again(open_window, guest, finished):
    window = open_window()
    page = window.show(finished)
    with page.expect_download() as download:
        window.button("Export").click()
    assert download.value.suggested_filename == f"ninjato-{finished['id']}.json"
    assert json.loads(download.value.path().read_text()) == guest.read(f"/matches/{finished['id']}/export")

    open_export(window, download.value.path())
    window.button("To the end").click()
    scores = sorted(finished["result"]["scores"], reverse=True)
    expect(page.locator(".final-score .total")).to_have_text([str(score) for score in scores])
    assert window.match["id"] != finished["id"]


def test_a_file_that_is_no_export_or_a_changed_one_is_refused_in_plain_words(
    open_window, guest, finished, tmp_path
):
    changed = guest.read(f"/matches/{finished['id']}/export")
    changed["events"][9]["seat"] = 7
    window = open_window(guest)
    window.expect_errors(r"status of 4.*/imports")
    toast = window.page.locator(".toast")
    for document, said in (({"shopping": []}, "not a match export"), (changed, "goes wrong at event 10")):
        (tmp_path / "file.json").write_text(json.dumps(document))
        open_export(window, tmp_path / "file.json")
        expect(toast).to_contain_text(said)
        expect(toast).not_to_contain_text(re.compile("[/`]"))


def test_a_game_saved_by_the_arena_opens(open_window, guest, tmp_path):
    succeeds("arena", "ninjato", "easy", "easy", "--games=1", "--jobs=1", "--no-luck", f"--save={tmp_path}")
    window = open_window(guest)
    open_export(window, tmp_path / "0.json")
    window.button("To the end").click()
    scores = sorted(json.loads((tmp_path / "0.json").read_text())["result"]["scores"], reverse=True)
    expect(window.page.locator(".final-score .total")).to_have_text([str(score) for score in scores])
    expect(window.page.get_by_role("heading", level=1)).to_contain_text("Imported")


def test_markup_in_names_stays_text(open_window, guest, finished, tmp_path):
    markup = "<img src=x id=injected>"
    record = guest.read(f"/matches/{finished['id']}/export")
    del record["signature"]
    record["seats"][0] |= {"name": markup, "label": markup}
    (tmp_path / "match.json").write_text(json.dumps(record))
    window = open_window(guest)
    page = window.page

    open_export(window, tmp_path / "match.json")
    window.button("To the end").click()
    for place in (".players", ".log", ".final-score", ".transport"):
        expect(page.locator(place)).to_contain_text(markup)
    expect(page.locator("#injected")).to_have_count(0)

    window.show(guest.create("strawberry-ninja", ["me"], seed=markup))
    window.button("Settings").click()
    expect(page.get_by_role("dialog")).to_contain_text(markup)
    expect(page.locator("#injected")).to_have_count(0)

    guest.write("/tokens", name=markup, scopes=["read"])
    expect(window.go("/account").get_by_role("region", name="API tokens")).to_contain_text(markup)
    expect(page.locator("#injected")).to_have_count(0)
