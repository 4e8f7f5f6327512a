"""Clients generated as docs/clients.md says, compiled, and given real answers; and that guide's commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from api.openapi.openapi import document
from games.catalog import BUILT_IN, GAMES
from games.engine.lenient import convert_move
from tests.api.test_access import ada, ben, cheap_passwords, dns, mail_settings, own  # noqa: F401
from tests.contract.generated import samples
from tests.games.histories import plain
from tests.support.environment import clean_environment, program, unavailable
from tests.support.manual import blocks, text
from tests.support.notices import Google
from tests.support.stack import wait_until

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
OPTIONS = dict(re.findall(r"^\| `(\w+)` \| `(\w+=.*?)` \|", text("docs/clients.md"), re.MULTILINE))
DOCUMENTS = {game.id: document(game) for game in BUILT_IN}
GSON = Path("/usr/share/java/gson.jar")


def run(*command, folder, given=None):
    path = [str(Path(sys.executable).parent), str(Path(program("java")).parent), os.environ["PATH"]]
    env = clean_environment() | {
        "PATH": os.pathsep.join(path),
        # These runs are too short for Java's optimizing compiler to pay.
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8",
        # conda-forge's `kotlinc` finds its files by this.
        "CONDA_PREFIX": str(Path(command[0]).parent.parent),
        "GOPROXY": "off",
        "GOTOOLCHAIN": "local",
        "CGO_ENABLED": "0",
    }
    done = subprocess.run(command, cwd=folder, env=env, input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout.splitlines()


def package(game):
    return game.replace("-", "")


def generate(language, game, folder, *more):
    (folder / f"{game}.json").write_text(json.dumps(DOCUMENTS[game]))
    command = f"openapi-generator-cli generate -i {game}.json -o {package(game)} -g {language} -p"
    quiet = "--global-property=apiDocs=false,modelDocs=false,apiTests=false,modelTests=false"
    run(*command.split(), OPTIONS[language], quiet, *more, folder=folder)
    return folder / package(game)


def models(game):
    return DOCUMENTS[game]["components"]["schemas"]


@pytest.fixture(scope="module")
def kotlin(tmp_path_factory):
    compiler, folder = program("kotlinc"), tmp_path_factory.mktemp("kotlin")
    if not GSON.exists():
        unavailable("Gson (libgoogle-gson-java)")
    (folder / "Guide.kt").write_text(*blocks("docs/clients.md", "kotlin"))
    sources = [folder / "Guide.kt", HERE / "Echo.kt"]
    for game in DOCUMENTS:
        made = generate("kotlin", game, folder, f"--model-package={package(game)}")
        sources += made.glob(f"src/main/kotlin/{package(game)}/*.kt")
    sources += [*made.rglob("Serializer.kt"), *made.rglob("*Adapter.kt")]
    run(compiler, "-nowarn", "-cp", GSON, *sources, "-include-runtime", "-d", "echo.jar", folder=folder)
    return [program("java"), "-cp", f"{folder}/echo.jar:{GSON}", "EchoKt"]


@pytest.fixture(scope="module")
def go(tmp_path_factory):
    compiler, folder = program("go"), tmp_path_factory.mktemp("go")
    for game in DOCUMENTS:
        (generate("go", game, folder) / "go.mod").unlink()
    imports = "".join(f'import {name} "clients/{name}"\n' for name in map(package, DOCUMENTS))
    makers = "".join(
        f'"{package(game)}.{name}": func() any {{ return new({package(game)}.{name}) }},\n'
        for game in DOCUMENTS
        for name, schema in models(game).items()
        if schema.get("properties")
    )
    (folder / "models.go").write_text(
        f"package main\n{imports}var models = map[string]func() any{{\n{makers}}}"
    )
    (folder / "go.mod").write_text("module clients\ngo 1.23\n")
    shutil.copy(HERE / "main.go", folder)
    run(compiler, "build", "-gcflags=clients/...=-N -l", "-o", "client", ".", folder=folder)
    return [folder / "client"]


@pytest.fixture(scope="module")
def collected():
    return []


@pytest.fixture
def answers(collected, ada, own, no_limits):  # noqa: F811
    """Each a game, a schema's name and a value. They are plain values, so one collection serves all tests."""
    if not collected:
        found = [("ninjato", *each) for each in samples.of_every_route(DOCUMENTS["ninjato"], ada, own)]
        for game, described in DOCUMENTS.items():
            found += [(game, *each) for each in samples.of_a_whole_match(game, ada)]
            found += [(game, *each) for each in samples.of_every_action_and_fact(game, described)]
        collected += found
    return collected


@pytest.mark.parametrize(
    ("language", "unknown"), [("kotlin", "unknown_default_open_api"), ("go", samples.NOVEL)]
)
def test_a_client_reads_every_answer_whole_and_survives_a_later_servers(
    language, unknown, answers, request, tmp_path
):
    cases = []
    for game, name, value in answers:
        schema, described = models(game)[name], DOCUMENTS[game]
        later = [samples.grown(value, schema, described, word) for word in (samples.NOVEL, unknown)]
        cases += [(f"{package(game)}.{name}", *pair) for pair in ((value, value), later)]
    given = "".join(f"{name} {json.dumps(sent)}\n" for name, sent, _ in cases)
    echoed = run(*request.getfixturevalue(language), folder=tmp_path, given=given)
    changed = {
        name: (json.loads(line), expected)
        for (name, _, expected), line in zip(cases, echoed, strict=True)
        if samples.meaning(json.loads(line)) != samples.meaning(expected)
    }
    assert not changed, json.dumps(changed)


@pytest.mark.parametrize("language", ["kotlin", "go"])
def test_the_server_takes_every_action_back_as_a_client_writes_it(language, answers, request, tmp_path):
    actions = [each for each in answers if each[1].endswith("Action") and each[1] != "ModerationAction"]
    given = "".join(f"{package(game)}.{name} {json.dumps(action)}\n" for game, name, action in actions)
    echoed = run(*request.getfixturevalue(language), folder=tmp_path, given=given)
    assert echoed
    for (game, _, action), line in zip(actions, echoed, strict=True):
        holder = msgspec.defstruct("Move", [("action", GAMES[game].action_type)])
        assert plain(convert_move(json.loads(line), holder)) == action


def test_the_go_client_plays_a_whole_match(go, server, tmp_path):
    assert run(*go, server.url, folder=tmp_path) == ["finished not_found"]


def test_the_guide_leads_from_a_client_to_a_move_and_a_push(start_stack, tmp_path):
    program("curl"), program("jq")
    with Google().running() as google:
        settings = {"TATAMI_FCM_CREDENTIALS": json.dumps(google.credentials), "TATAMI_FCM_URL": google.origin}
        server = start_stack(settings, ["web", "webhooks", "sweeper"])
        script = "".join(
            blocks("docs/clients.md", "sh", "A first match", "A mobile app", "Reaching a player who is away")
        ).replace("http://127.0.0.1:8000", server.url)
        assert f"-g kotlin -p {OPTIONS['kotlin']}\n" in script
        _, _, version, *_, kind, match = run("bash", "-ec", script, folder=tmp_path)
        assert (tmp_path / "client/src/main/kotlin/tatami/models/NinjatoAction.kt").exists()
        assert (version, kind) == ("3", '"fcm"')
        wait_until(lambda: google.messages, what="the push")
    [push] = google.messages
    assert push["token"] == "the-registration-token"
    assert (push["data"]["type"], push["data"]["match_id"]) == ("invited", match)
