"""A player lets a device in, and revokes it. tests/web/test_react_app.py does so for an app."""

import re
import subprocess
import sys
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.environment import clean_environment
from tests.support.manual import blocks, paste
from tests.support.oauth import REQUEST
from tests.web.window import PHONE


def test_the_manuals_program_signs_in_as_a_bot_once_and_is_revoked(open_window, new_person, server, tmp_path):
    ada = new_person(named=True)
    bot = ada.write("/bots", username=f"{ada.name}-bot")["account"]["username"]
    env = clean_environment() | {"TATAMI_URL": server.url, "XDG_CONFIG_HOME": str(tmp_path)}
    [code], [discovery] = (
        blocks("docs/clients.md", "python", "Signing a player in"),
        blocks("docs/clients.md", "sh", "Signing a player in"),
    )
    found = paste(["bash", "-c", discovery.replace("http://127.0.0.1:8000", server.url)], tmp_path, env)
    assert f"{server.url}/oauth/device" in found.stdout
    command, window = [sys.executable, "-c", code], open_window(ada, screen=PHONE)
    program = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        link, user_code = re.match(r"Open (\S+) .* code (\S+)\.", program.stderr.readline()).groups()
        page = window.page
        page.goto(link)
        expect(page.get_by_role("main")).to_contain_text(
            re.compile(f"{user_code}.*My dashboard.*hidden cards")
        )
        page.get_by_label("It acts as").select_option(bot)
        window.check_screen()
        window.button("Allow").click()
        assert program.communicate(timeout=60)[0] == f"{bot}\n"
    finally:
        program.kill()
    assert [file.stat().st_mode & 0o777 for file in (tmp_path / "tatami").iterdir()] == [0o600]
    again = paste(command, tmp_path, env)
    assert (again.stdout, again.stderr) == (f"{bot}\n", "")

    apps = window.go("/account").get_by_role("region", name="Apps")
    expect(apps).to_contain_text(re.compile(f"A device.*My dashboard.*{bot}"))
    apps.get_by_role("button", name="Revoke").click()
    window.confirm("Revoke")
    expect(apps).to_have_count(0)
    assert [token["app"] for token in ada.read("/tokens")["results"]] == [None]


def test_a_made_up_address_of_the_consent_page_offers_nothing_to_allow(open_window, guest):
    window = open_window(guest)
    window.expect_errors("status of 400")
    page = window.go("/authorize?" + urlencode(REQUEST | {"client_id": "<b>Tatami</b>"}))
    expect(page.get_by_role("main")).to_contain_text(
        "app.example asks to use your accountIt calls itself “<b>Tatami</b>”"
    )
    window.go("/authorize?" + urlencode(REQUEST | {"redirect_uri": "javascript:alert(1)"}))
    expect(page.get_by_role("alert")).to_contain_text("The app has asked in a way")
    expect(window.button("Allow")).to_have_count(0)
