"""An owner follows a bot from its row on the account page."""

from playwright.sync_api import expect

from tests.web.people import new_name


def test_an_owner_reaches_a_private_match_and_the_bots_seat(open_window, new_person):
    owner, name = new_person(named=True), new_name()
    token = owner.write("/bots", username=name)["token"]
    settings = {"game": "ninjato", "seats": ["me", "ai:easy"], "visibility": "private", "seed": "tatami"}
    match = owner.post("/matches", json=settings, headers={"Authorization": f"Bearer {token}"}).json()

    window = open_window(owner)
    page = window.go("/account")
    page.get_by_role("listitem").filter(has_text=name).get_by_role("link", name="Matches").click()
    page.get_by_role("link", name=f"{name}, Easy AI").click()
    window.wait_for_version(match["version"])
    with page.expect_response(
        lambda response: "/events" in response.url and "seat=0" in response.url
    ) as read:
        page.get_by_role("link", name="History").click()
    assert read.value.json()["results"][-1]["state"] == match["state"]
    expect(page.get_by_role("combobox", name="See").get_by_role("option")).to_have_text([name, "A spectator"])
