import subprocess
import sys

import pytest

from tests.support.environment import ROOT, unavailable

pytestmark = pytest.mark.slow


def test_pip_runs_under_a_python_that_has_none():
    # -S leaves out site-packages, where pip would be.
    done = subprocess.run(
        [sys.executable, "-S", ROOT / "scripts/run_pip.py", "--version"], capture_output=True, text=True
    )
    if "fetching it from PyPI failed" in done.stderr:
        unavailable("PyPI")
    assert "pip.whl" in done.stdout
