"""Results follow the log by a moment. Whoever has seen a match end expects to read them at once."""

from events import followers
from server.matches.storage import endings
from server.results.ratings import ladder
from server.results.stats import counting


def catch_up() -> None:
    """If they cannot be had soon, the caller does without."""
    wanted = [endings.FOLLOWER, ladder.FOLLOWER, followers.FOLLOWERS[counting.RESULTS.name]]
    followers.catch_up(wanted, followers.CATCH_UP_SECONDS)
