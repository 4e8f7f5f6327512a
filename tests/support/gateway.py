"""Requests through the production gateway, in the test's own process and transaction.

The gateway's event loop has a thread to itself. What it would hand to a lane's thread is done by the thread
that sent the request, which has the test's database connection.
"""

import asyncio
import json
import threading
from functools import cache, partial
from queue import SimpleQueue
from urllib.parse import quote

from django.utils.datastructures import CaseInsensitiveMapping


class Answer:
    """A stream of events is left as soon as it begins, and has no content."""

    def __init__(self):
        self.status_code, self.headers, self.chunks = None, {}, []

    def __getitem__(self, header):
        return self.headers[header]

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


class _Caller(threading.local):
    def __init__(self):
        from api.http import threads
        from api.http.gateway import Gateway

        self.jobs, self.do = SimpleQueue(), threads._do
        self.gateway = Gateway()
        for holder in (*self.gateway._lanes.values(), self.gateway.moves.unbatched):
            holder._threads.run = partial(_hand_over, self.jobs)
        self.gateway.moves._thread.run = partial(_hand_over, self.jobs)


def _hand_over(jobs, job):
    future = asyncio.get_running_loop().create_future()
    jobs.put((job, future))
    return future


_caller = cache(_Caller)


def request(method, url, body=b"", headers=None, address="127.0.0.1", scheme="http"):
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
    answer, messages, caller = Answer(), [{"type": "http.request", "body": body}], _caller()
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

    jobs = caller.jobs
    served = asyncio.run_coroutine_threadsafe(caller.gateway(scope, receive, send), _loop())
    served.add_done_callback(lambda _: jobs.put(None))
    while job := jobs.get():
        caller.do(*job)
    served.result()
    return answer


def get(url, **options):
    return request("GET", url, **options)
