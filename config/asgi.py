"""The web process: Django behind the gateway, the streams' hub, and the heartbeat that lets clocks run."""

import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

import api.urls  # noqa: E402, F401  (loaded now, not by the first request)
import config.celery  # noqa: E402, F401
from api.http.deferred import Receive, Send  # noqa: E402
from api.http.gateway import Gateway  # noqa: E402
from api.operations.public_address import PublicAddress  # noqa: E402
from api.streams.hub import HUB  # noqa: E402
from api.streams.reads import in_thread  # noqa: E402
from config.scheduler import repeat_on_loop  # noqa: E402
from server.accounts import rates  # noqa: E402
from server.database import limit_waits  # noqa: E402
from server.matches.storage import heartbeat  # noqa: E402

_gateway = Gateway()


async def application(scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await _gateway(scope, receive, send)
    elif scope["type"] == "lifespan":
        await _live(receive, send)


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    limit_waits()
    beating = asyncio.create_task(_beat())
    sharing = asyncio.create_task(repeat_on_loop(lambda: in_thread(rates.LOCAL.share), rates.SHARE_SECONDS))
    hub = asyncio.create_task(HUB.run())
    _on_stop_signals(beating.cancel, HUB.close)
    # What was loaded at the start stays for good, so the collector need not walk it again and again.
    gc.freeze()
    # A replay makes thousands of short-lived objects, and no cycles.
    gc.set_threshold(10_000)
    # A move needs the interpreter a dozen times, and waits this long for it each time beside a replay.
    sys.setswitchinterval(0.0002)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in (beating, sharing, hub):
        if not task.cancelling():
            task.cancel()
    await asyncio.wait([beating])
    await send({"type": "lifespan.shutdown.complete"})


async def _beat() -> None:
    steps = [_gateway.moves.beat]
    if settings.TATAMI_HEARTBEAT_URL:
        steps.append(PublicAddress(settings.TATAMI_HEARTBEAT_URL).visit)
    try:
        await asyncio.gather(*(repeat_on_loop(step, heartbeat.BEAT_SECONDS) for step in steps))
    finally:
        await _gateway.moves.stop_beating()


def _on_stop_signals(*steps: Callable[[], object]) -> None:
    """The server waits for open answers before it stops, so streams have to be ended when it is asked to."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    servers_own = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def drain(number: int, frame: FrameType | None) -> None:
        for step in steps:
            loop.call_soon_threadsafe(step)
        if callable(handler := servers_own[signal.Signals(number)]):
            handler(number, frame)

    for number in servers_own:
        signal.signal(number, drain)
