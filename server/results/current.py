"""Results follow the log by a moment. Whoever has seen a match end expects to read them at once."""

from events import followers
from server.matches.storage import endings
from server.results.ratings import ladder
from server.results.stats import counting


def catch_up() -> None:
    """If they cannot be had soon, the caller does without."""
    followers.catch_up([endings.FOLLOWER, ladder.FOLLOWER, followers.FOLLOWERS[counting.RESULTS.name]])
