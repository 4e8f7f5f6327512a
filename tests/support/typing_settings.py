"""Settings for mypy's Django plugin, which loads the models but never connects."""

import os

os.environ.setdefault("DATABASE_URL", "postgresql:///unused")
os.environ.setdefault("TATAMI_SECRET_KEY", "unused")

from config.settings import *  # noqa: F403
