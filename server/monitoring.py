"""What waits in the background, for the metrics."""

from events.followers import FOLLOWERS
from events.jobs import JOBS
from events.order import Backlog


def backlogs() -> dict[str, Backlog]:
    """By the name of each job and each follower."""
    return {name: each.backlog() for registry in (JOBS, FOLLOWERS) for name, each in registry.items()}
