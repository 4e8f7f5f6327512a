"""Runs Django's management commands, against the data folder unless DATABASE_URL is set."""

import argparse
import os
import secrets

from config import env
from config.local import environment
from config.local.errors import LocalError
from config.local.folder import DataFolder
from config.local.postgres import Postgres

NEED_NO_DATABASE = {"check", "diffsettings"}
START_FROM_NOTHING = {"migrate", "makemigrations", "seed"}
DJANGO_COMMANDS = {
    "migrate": "Bring the database's tables and the broker's queues up to date.",
    "check": "Check the settings; --deploy checks them for production.",
    "dbshell": "Open psql on the database.",
}
OWN_COMMANDS = [
    "abort_match",
    "ban",
    "create_account",
    "keys",
    "moderator",
    "rebuild",
    "reports",
    "reset_password",
    "rewound",
    "seed",
    "void_results",
]
DRY_RUNS = {"--check", "--plan"}
NOT_ALLOWED = (
    "Postgres says: {denial}. The role in DATABASE_URL must own Tatami's tables, and needs CREATE on "
    "their schema. It needs CREATE on the database too, for the queues, unless CELERY_BROKER_URL names Redis."
)


def run(name: str, argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog=f"tatami {name}", add_help=False, allow_abbrev=False)
    parser.add_argument("--data")
    options, argv = parser.parse_known_args(argv)
    folder = DataFolder.chosen(options.data)
    if {"-h", "--help"} & set(argv):
        stand_in_settings()
        return execute(name, argv)
    if name in NEED_NO_DATABASE and not env.read().database_url and "--database" not in argv:
        environment.use_secret(folder)
        stand_in_settings()
        return execute(name, argv)

    new = not env.read().database_url and not Postgres(folder).exists()
    with environment.database(folder, create=name in START_FROM_NOTHING):
        if new and name != "migrate":
            execute("migrate", ["--verbosity=0"])
        return execute(name, argv)


def names() -> list[str]:
    """Django cannot list Tatami's own until a database has been chosen."""
    from django.core import management

    return [*OWN_COMMANDS, *management.find_commands(management.__path__[0])]


def commands() -> dict[str, str]:
    """The management commands of Tatami's own apps, and the few of Django's that operators use."""
    import django
    from django.core.management import get_commands, load_command_class

    stand_in_settings()
    django.setup()
    return DJANGO_COMMANDS | {
        name: load_command_class(get_commands()[name], name).help for name in OWN_COMMANDS
    }


def stand_in_settings() -> None:
    """Let the settings load for a command that will open no database and sign nothing."""
    stand_ins = {
        "DATABASE_URL": "postgresql://tatami@unset.invalid/tatami",
        "TATAMI_SECRET_KEY": secrets.token_hex(),
    }
    os.environ.update({name: value for name, value in stand_ins.items() if not os.environ.get(name)})


def execute(name: str, argv: list[str]) -> int:
    import psycopg
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError, OperationalError, connections

    from config import broker

    try:
        import config.celery  # noqa: F401  A command that moves a match wakes the workers.

        execute_from_command_line(["tatami", name, *argv])
        if name == "migrate" and not DRY_RUNS & set(argv):
            broker.prepare()
    except (OperationalError, psycopg.OperationalError) as error:
        raise LocalError(f"The database did not answer: {error}") from None
    except (DatabaseError, psycopg.DatabaseError) as error:
        if denial := _denial(error):
            raise LocalError(NOT_ALLOWED.format(denial=denial)) from None
        raise
    for connection in connections.all(initialized_only=True):
        connection.close()
    return 0


def _denial(error: BaseException | None) -> str | None:
    """Postgres's words, if a missing privilege is behind this error."""
    from psycopg.errors import InsufficientPrivilege

    while error and not isinstance(error, InsufficientPrivilege):
        error = error.__cause__ or error.__context__
    return error.diag.message_primary if isinstance(error, InsufficientPrivilege) else None
