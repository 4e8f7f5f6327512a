"""`python -m config` is the `tatami` command, for processes that start others with their own Python."""

import sys

from config.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
