"""What a web process measures. No label names a match or an account."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

_LATENCY = Histogram(
    "tatami_request_seconds",
    "Time to answer a request, or to open a stream.",
    ["method", "route", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5),
)
LANE_WAIT = Histogram(
    "tatami_lane_wait_seconds",
    "How long a request waited for a thread.",
    ["lane"],
    buckets=(0.002, 0.01, 0.05, 0.25, 1, 5, 15),
)
PLAYER_MOVES = Counter("tatami_player_moves", "Actions that players and bots have made.")
OPEN_STREAMS = Gauge("tatami_open_streams", "Streams and long polls held open.", multiprocess_mode="livesum")

_series = cache(_LATENCY.labels)


def observe_request(method: str, route: str, status: int, seconds: float) -> None:
    _series(method, route, status).observe(seconds)
