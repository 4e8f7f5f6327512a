import os
import subprocess
import sys

import pytest

from config.local.folder import DataFolder
from config.local.postgres import Postgres
from tests.support.commands import refused, succeeds
from tests.support.environment import ROOT, clean_environment

pytestmark = pytest.mark.slow

PRINT_SETTINGS = "from django.conf import settings as s; print(s.SECRET_KEY, s.DATABASES['default']['PORT'])"


def test_help_lists_both_kinds_of_command_and_creates_nothing(tmp_path):
    text = succeeds("--help", env={"TATAMI_DATA": str(tmp_path / "data")})
    assert {"serve", "worker", "backup", "restore", "migrate", "check"} <= set(text.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["serve", "worker", "backup", "migrate"])
def test_a_commands_help_needs_no_database(name, tmp_path):
    assert f"usage: tatami {name}" in succeeds("help", name, env={"TATAMI_DATA": str(tmp_path / "data")})
    assert not list(tmp_path.iterdir())


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean migrate?" in refused("migrat")


def test_a_command_that_needs_no_server_does_not_load_django():
    code = "import sys; from config.cli.main import main; main(['--version']); print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1] == "False"


def test_a_mistyped_data_folder_is_not_taken_for_an_empty_database(tmp_path):
    assert "There is no database in" in refused("showmigrations", "--data", tmp_path / "typo")
    assert not list(tmp_path.iterdir())


def test_a_service_names_the_setting_that_it_lacks():
    assert "needs DATABASE_URL" in refused("worker", "--queue", "quick")


@pytest.mark.parametrize(
    ("env", "complaint"),
    [
        ({"DATABASE_URL": "mysql:hunter2"}, "DATABASE_URL cannot be used"),
        ({"CELERY_BROKER_URL": "postgres://a:hunter2@b/c?nonsense"}, "CELERY_BROKER_URL cannot be used"),
        ({"TATAMI_LOG_FORMAT": "xml"}, "For example: TATAMI_LOG_FORMAT=text"),
    ],
)
def test_a_bad_setting_is_named(env, complaint):
    said = refused("check", env={"TATAMI_SECRET_KEY": "key", **env})
    assert complaint in said
    assert "hunter2" not in said


def test_check_deploy_is_clean():
    env = {name: os.environ[name] for name in ("DATABASE_URL", "TATAMI_SECRET_KEY")}
    assert "no issues" in succeeds("check", "--deploy", "--fail-level", "DEBUG", env=env)


def test_a_command_starts_the_folders_postgres_or_joins_it_and_uses_its_secret(tmp_path):
    folder = DataFolder(tmp_path / "data")
    postgres = Postgres(folder)
    succeeds("migrate", "--data", folder.path)
    assert postgres.process() is None

    with postgres.running():
        said = succeeds("shell", "-v0", "-c", PRINT_SETTINGS, env={"TATAMI_DATA": str(folder.path)})
        secret, port = said.split()
        assert secret == folder.read("secret-key")
        assert f":{port}/" in postgres.url()
        assert postgres.process()


def test_manage_py_finds_the_projects_environment_from_a_bare_python(tmp_path):
    command = [sys._base_executable, "-S", ROOT / "manage.py", "--version"]
    assert subprocess.check_output(command, cwd=tmp_path, env=clean_environment(), text=True).startswith(
        "tatami 2."
    )
