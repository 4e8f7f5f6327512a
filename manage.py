#!/usr/bin/env python3
"""The `tatami` command, run from a checkout."""

import sys

from config.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
