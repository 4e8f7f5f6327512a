"""Firefox and WebKit under WebDriver, each with a home of its own and no way off this machine.

Selenium is given each driver's path, so it never runs the manager that downloads one and sends statistics.
"""

import os
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from config.local.ports import LOOPBACK
from tests.support.environment import ROOT, find_program, unavailable

DOWNLOADS = "Downloads"

FIREFOX_PREFERENCES = {
    # geckodriver turns off updates and telemetry. These are the rest of what Firefox would fetch.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.remote.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "browser.download.alwaysOpenPanel": False,
    "ui.prefersReducedMotion": 1,
    # Its viewer would not share the site's storage.
    "devtools.jsonview.enabled": False,
}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _needed("Firefox (Debian's firefox-esr)", "firefox-esr", "firefox")
    fetched = str(ROOT / ".tools/geckodriver/bin/geckodriver")
    path = _needed("geckodriver, which scripts/test fetches", fetched, "geckodriver")
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Without this, a released Firefox disregards `services.settings.server`.
    env = _environment(home) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(path, env=env, log_output=str(home / "driver.log"))
    with _confined(options), webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    path = _needed("WebKitWebDriver (Debian's webkit2gtk-driver)", "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    with _display() as display, _confined(options):
        # There is no graphics card, and emulating one is slower than painting without it.
        env = _environment(home) | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(path, env=env, log_output=str(home / "driver.log"))
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


def _needed(what, *names):
    return find_program(*names) or unavailable(what)


def _environment(home):
    """Nothing of the user's: no profile, proxy, desktop bus or sound server."""
    (home / DOWNLOADS).mkdir()
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    (home / ".config/user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="$HOME/{DOWNLOADS}"\n')
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(home),
        "LANG": "C.UTF-8",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "PULSE_SERVER": f"unix:{home}/no-sound",
        "NO_AT_BRIDGE": "1",
    }


@contextmanager
def _confined(options):
    """A request for any other host goes to a proxy that refuses it: a port that is held but deaf."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        proxy = "{}:{}".format(*held.getsockname())
        options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy, "noProxy": [LOOPBACK]})
        # Otherwise each click waits to see whether it loads a page.
        options.page_load_strategy = "none"
        yield


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    xvfb = _needed("Xvfb (Debian's xvfb)", "Xvfb")
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()
