"""The process that a Python bot runs in: `python -m games.arena.host FILE.py:FUNCTION`.

It speaks as a `cmd:` bot does, after a first line that says whether the bot could be loaded.
"""

import importlib
import importlib.util
import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

READY = "ready"
RAISED = "raised "


def load(name: str) -> Callable[[Any], Any]:
    """The bot's folder comes last on the path, so that nothing in it is taken for an installed module."""
    source, _, function = name.rpartition(":")
    if source.endswith(".py"):
        path = Path(source).resolve()
        sys.path.append(str(path.parent))
        spec = importlib.util.spec_from_file_location("__bot__", path)
        assert spec
        assert spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        if importlib.util.find_spec(source.partition(".")[0]) is None:
            sys.path.append(str(Path.cwd()))
        module = importlib.import_module(source)
    decide: Callable[[Any], Any] | None = getattr(module, function, None)
    if not callable(decide):
        raise LookupError(f"{source} has no function `{function}`.")
    return decide


def seed_random(match: Any) -> None:
    """A bot that takes its chances from `random` then does the same whenever it is given this match."""
    random.seed(f"{match['id']}/{match['version']}")


def _raised(error: BaseException) -> str:
    ours = (__file__, importlib.__file__)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in ours and not frame.filename.startswith("<frozen")
    ]
    lines = [*traceback.format_list(frames), *traceback.format_exception_only(error)]
    return RAISED + json.dumps("".join(lines).rstrip())


def main() -> None:
    # The bot keeps neither pipe: what it prints goes to the terminal, as it does under the SDK's runner.
    matches, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    name = sys.argv.pop()
    try:
        decide = load(name)
    except (Exception, SystemExit) as error:
        print(_raised(error), file=answers, flush=True)
        return
    print(READY, file=answers, flush=True)
    for line in matches:
        match = json.loads(line)
        seed_random(match)
        try:
            answer = json.dumps(decide(match))
        except Exception as error:
            answer = _raised(error)
        print(answer, file=answers, flush=True)


if __name__ == "__main__":
    main()
