"""The `tatami` command.

A subcommand is a module of this package with a `main(argv)`, imported only when it is run, or else one of
Django's management commands.
"""

import difflib
import errno
import importlib
import os
import sys
from importlib import metadata

from config.local.errors import LocalError

COMMANDS = [
    "arena",
    "backup",
    "edition",
    "engine",
    "game",
    "openapi",
    "replay",
    "restore",
    "review",
    "serve",
    "sweeper",
    "tables",
    "verify",
    "web",
    "worker",
]
SERVICES = {"web", "worker", "sweeper"}
USAGE = "usage: tatami COMMAND [ARGUMENTS]"
FOOTER = """
`tatami COMMAND --help` describes a command. Without DATABASE_URL, the commands on the database
use the one in the data folder, which --data DIR or TATAMI_DATA names."""


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # Any Python that is started from here on keeps the working directory off its path.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        return _dispatch(*arguments or ["--help"])
    except LocalError as error:
        print(f"tatami: {error}", file=sys.stderr)
        return 1
    except PermissionError as error:
        print(
            f"tatami: This user may not use {error.filename or 'a file or process that it needs'}.",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        if error.errno not in {errno.ENOSPC, errno.EDQUOT}:
            raise
        print(f"tatami: The disk is full: {error.strerror}.", file=sys.stderr)
        return 1


def _dispatch(name: str, *arguments: str) -> int:
    if name == "help" and arguments:
        return _dispatch(arguments[0], "--help")
    if name in {"help", "-h", "--help"}:
        print(_help())
        return 0
    if name in {"version", "--version"}:
        print("tatami", metadata.version("tatami"))
        return 0
    name = name.replace("-", "_")
    if name in SERVICES and not {"-h", "--help"} & set(arguments):
        from config import env

        settings = env.read()
        if not (settings.database_url and settings.secret_key):
            raise LocalError(
                f"`tatami {name}` needs DATABASE_URL and TATAMI_SECRET_KEY. `tatami serve` needs no settings."
            )
    if name in COMMANDS:
        status: int = importlib.import_module(f"config.cli.{name}").main(list(arguments))
        return status
    from config.local import management

    if name not in (managed := management.names()):
        close = difflib.get_close_matches(name, [*COMMANDS, *managed], n=1)
        advice = f"Did you mean {close[0]}?" if close else "`tatami --help` lists them."
        print(f"{USAGE}\ntatami: There is no command {name!r}. {advice}", file=sys.stderr)
        return 2
    return management.run(name, list(arguments))


def _help() -> str:
    from config.local import management

    management.stand_in_settings()
    own = {
        name: str(importlib.import_module(f"config.cli.{name}").__doc__).partition("\n")[0]
        for name in COMMANDS
    }
    lines = [USAGE]
    for title, commands in (("Commands", own), ("Commands on the database", management.commands())):
        lines += ["", f"{title}:", *(f"  {name:<16}{summary}" for name, summary in commands.items())]
    return "\n".join([*lines, FOOTER])
