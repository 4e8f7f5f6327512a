"""A ready-made bot and the MCP server get their tokens by the device flow, and keep them."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.environment import clean_environment
from tests.support.live import Remote

BOT = [sys.executable, "-m", "tatami_client.bots.random_bot", "--game=strawberry-ninja", "--challenge"]


def test_each_is_let_in_once_and_nobody_copies_a_token(server, tmp_path):
    player = Remote(server.url)
    env = clean_environment() | {"TATAMI_URL": server.url, "XDG_CONFIG_HOME": str(tmp_path)}
    commands = [[*BOT, "--matches=1"], [Path(sys.executable).with_name("tatami-mcp")]]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    bot, mcp = (subprocess.Popen([*command, "--sign-in"], env=env, **pipes) for command in commands)
    for program in (bot, mcp):
        [code] = re.findall(r"shows the code (\S+)\.$", program.stderr.readline())
        player.post(f"/oauth/devices/{code}")
    assert mcp.communicate()[0] == f"From now on it plays as {player.username}.\n"
    bot.communicate()

    subprocess.run(commands[0], env=env, check=True, capture_output=True)
    assert [match["status"] for match in player.all("/matches?mine=true")] == ["finished"] * 2
    assert [file.stat().st_mode & 0o777 for file in (tmp_path / "tatami").iterdir()] == [0o600] * 2
