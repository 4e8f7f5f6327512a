"""Running the manual's examples as a reader would."""

import os
import subprocess
import sys
from pathlib import Path


def paste(command, folder, env):
    path = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    return subprocess.run(command, cwd=folder, env=env | {"PATH": path}, capture_output=True, text=True)
