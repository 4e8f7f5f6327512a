"""Trying requests at /docs."""

from playwright.sync_api import expect


def opened(window, server, tag, operation):
    window.page.goto(f"{server.url}/docs#/{tag}/{operation}")
    return window.page.locator(f"#operations-{tag}-{operation}")


def test_a_body_is_filled_in_with_its_example(open_window, server):
    panel = opened(open_window(), server, "matches", "act")
    expect(panel.locator("textarea")).to_have_value(
        '{\n  "version": 2,\n  "action": {\n    "type": "visit_dojo"\n  }\n}'
    )


def test_a_stream_shows_its_first_events_and_ends(open_window, server, guest):
    match = guest.create("ninjato", ["me", "me"], visibility="public")
    panel = opened(open_window(), server, "streams", "streamMatch")
    panel.get_by_placeholder("id", exact=True).fill(match["id"])
    panel.get_by_role("button", name="Execute").click()
    answer = panel.locator(".live-responses-table")
    expect(answer).to_contain_text("This page listens for 3 seconds")
    expect(answer).to_contain_text(match["seed_commitment"])
