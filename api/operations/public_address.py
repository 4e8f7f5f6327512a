"""The heartbeat's way through the proxy. While players cannot reach the server, no clock runs."""

import logging
import ssl
import time

import httpx

from server.matches.storage.heartbeat import health

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 1


class PublicAddress:
    def __init__(self, url: str) -> None:
        self._url = f"{url}/healthz"
        self._client = httpx.AsyncClient(
            timeout=_PATIENCE_SECONDS, trust_env=False, verify=ssl.create_default_context()
        )
        self._failing = False

    async def visit(self) -> None:
        try:
            (await self._client.get(self._url)).raise_for_status()
        except httpx.HTTPError as error:
            if not self._failing:
                logger.warning("Clocks stand until TATAMI_HEARTBEAT_URL answers: %r", error)
            self._failing = True
        else:
            health.reached_proxy, self._failing = time.monotonic(), False
