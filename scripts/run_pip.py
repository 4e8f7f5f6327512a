"""Runs pip, even under a Python that lacks it, as Debian's and Ubuntu's do until told otherwise."""

import hashlib
import runpy
import sys
import tempfile
import urllib.request
from importlib.util import find_spec
from pathlib import Path

WHEEL = "https://files.pythonhosted.org/packages/81/58/267b69da183283de67d6f1567dca30b7725f556a5a96451a096e426097e4/pip-26.3.1-py3-none-any.whl"
SHA256 = "5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb"


def download(folder: Path) -> Path:
    try:
        with urllib.request.urlopen(WHEEL, timeout=60) as response:
            content = response.read()
    except OSError as error:
        sys.exit(f"This Python has no pip, and fetching it from PyPI failed: {error}")
    if hashlib.sha256(content).hexdigest() != SHA256:
        sys.exit(f"{WHEEL} is not the file that was expected.")
    wheel = folder / "pip.whl"
    wheel.write_bytes(content)
    return wheel


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not find_spec("pip"):
            sys.path.insert(0, str(download(Path(scratch))))
        runpy.run_module("pip", run_name="__main__", alter_sys=True)
