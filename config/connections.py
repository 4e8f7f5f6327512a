"""How many connections to Postgres the server's processes need. This is asked before Django is set up."""

from config import env

OF_WORKERS = 30
"""Of one worker for each queue, and the sweeper."""
_OF_A_WEB = 15
"""Besides TATAMI_WEB_THREADS: ten in the other lanes, three for streams, two for wake-ups."""


def of_webs(processes: int) -> int:
    return processes * (_OF_A_WEB + env.read().web_threads)


def to_allow(web_processes: int) -> int:
    """Enough for every process, with room for commands and for connections that are being replaced."""
    return 100 + web_processes * (40 + 2 * env.read().web_threads)
