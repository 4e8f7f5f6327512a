"""Someone else's page can use the API, streams included."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

PAGE = """<!doctype html>
<title>Another client</title>
<link rel="icon" href="data:,">
<ol></ol>
<script>
  async function follow({ api, token, id }) {
    const headers = { Authorization: `Bearer ${token}` };
    const { ticket } = await (await fetch(`${api}/stream-tickets`, { method: "POST", headers })).json();
    const source = new EventSource(`${api}/matches/${id}/stream?after=0&ticket=${ticket}`);
    source.addEventListener("event", ({ lastEventId, data }) => {
      const line = document.createElement("li");
      line.textContent = `${lastEventId} ${JSON.parse(data).type}`;
      document.querySelector("ol").append(line);
    });
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) document.title = "closed";
    };
  }
</script>
"""


@pytest.fixture
def other_origin(tmp_path):
    (tmp_path / "index.html").write_text(PAGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_an_event_source_follows_a_private_match_from_another_origin(
    open_window, server, guest, other_origin
):
    match = guest.create("strawberry-ninja", ["me"], visibility="private")
    page = open_window().page
    page.goto(other_origin)
    page.evaluate(
        "(what) => follow(what)", {"api": server.api, "token": guest.session["token"], "id": match["id"]}
    )
    expect(page.locator("li")).to_have_count(match["version"])

    guest.act(match, match["legal_actions"][0])
    guest.write(f"/matches/{match['id']}/resign")
    # The browser reconnects with Last-Event-ID, and the server's 204 tells it to stop.
    expect(page).to_have_title("closed")
    expect(page.locator("li")).to_have_text(
        [f"{event['version']} {event['type']}" for event in guest.events(match)]
    )
