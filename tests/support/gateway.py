"""Requests through the production gateway, in the test's own process and transaction.

The gateway's event loop has a thread to itself. What it would hand to a lane's thread is done by the thread
that sent the request, which has the test's database connection.
"""

import asyncio
import json
import threading
from contextvars import ContextVar
from functools import cache
from queue import SimpleQueue
from urllib.parse import quote

from django.utils.datastructures import CaseInsensitiveMapping


class Answer:
    """A stream of events is left as soon as it begins, and has no content."""

    def __init__(self):
        self.status_code, self.headers, self.chunks = None, {}, []

    def __getitem__(self, header):
        return self.headers[header]

    def get(self, header):
        return self.headers.get(header)

    def __contains__(self, header):
        return header in self.headers

    @property
    def content(self):
        return b"".join(self.chunks)

    def json(self):
        return json.loads(self.content)


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


_senders_jobs = ContextVar("senders_jobs", default=None)


@cache
def _gateways():
    """One for each thread that sends requests, so that a batch holds only that thread's."""
    from api.http.gateway import Gateway
    from api.http.threads import Threads

    class PerThread(threading.local):
        def __init__(self):
            self.gateway = Gateway()

    def run(threads, job, in_production=Threads.run):
        if (jobs := _senders_jobs.get()) is None:
            return in_production(threads, job)
        future = asyncio.get_running_loop().create_future()
        jobs.put((job, future))
        return future

    Threads.run = run
    return PerThread()


def request(method, url, body=b"", headers=None, address="127.0.0.1", scheme="http"):
    from api.http.threads import _do

    path, _, query = url.partition("?")
    sent = {"Host": "testserver", **({"Content-Length": str(len(body))} if body else {}), **(headers or {})}
    scope = {
        "method": method,
        "raw_path": quote(path, safe="/%:@").encode(),
        "query_string": query.encode(),
        "headers": [(name.lower().encode(), str(value).encode()) for name, value in sent.items()],
        "server": ("testserver", 80),
        "client": (address, 1),
        "scheme": scheme,
    }
    answer, messages, jobs = Answer(), [{"type": "http.request", "body": body}], SimpleQueue()
    left = asyncio.Event()

    async def receive():
        if messages:
            return messages.pop()
        await left.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        if message["type"] == "http.response.start":
            answer.status_code = message["status"]
            answer.headers = CaseInsensitiveMapping(
                {k.decode(): v.decode("latin-1") for k, v in message["headers"]}
            )
            if answer.headers.get("Content-Type") == "text/event-stream":
                left.set()
        elif method != "HEAD":
            answer.chunks.append(message["body"])

    async def serve(gateway):
        _senders_jobs.set(jobs)
        await gateway(scope, receive, send)

    served = asyncio.run_coroutine_threadsafe(serve(_gateways().gateway), _loop())
    served.add_done_callback(lambda _: jobs.put(None))
    while job := jobs.get():
        _do(*job)
    served.result()
    return answer


def get(url, **options):
    return request("GET", url, **options)
