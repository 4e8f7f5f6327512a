"""Static files, served from memory and compressed once."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from api.http import compression
from games.refusal import Refusal

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "frame-ancestors 'none'; form-action 'self'"
)
# The machine's own table of types may be missing, or wrong about modules.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class Asset(NamedTuple):
    content: bytes
    packed: dict[str, bytes]
    content_type: str
    tag: str

    @classmethod
    def of(cls, content: bytes, suffix: str) -> "Asset":
        tag = f'W/"{hashlib.blake2b(content, digest_size=12).hexdigest()}"'
        packed = {coding: compression.compress(content, coding, 9) for coding in compression.CODINGS}
        return cls(content, packed, _TYPES.get(suffix, "text/plain; charset=utf-8"), tag)

    def answer(self, request: HttpRequest, policy: str = POLICY) -> HttpResponse:
        headers = {"ETag": self.tag, "Cache-Control": "no-cache"}
        headers["Content-Security-Policy"] = policy
        if self.tag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponse(status=304, headers=headers)
        if coding := compression.choose(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            return HttpResponse(
                self.packed[coding], self.content_type, headers=headers | {"Content-Encoding": coding}
            )
        return HttpResponse(self.content, self.content_type, headers=headers)


def asset(folder: Path, name: str) -> Asset:
    """The file of that name within the folder."""
    try:
        path = (folder / name).resolve()
        if path.is_relative_to(folder.resolve()):
            return _read(path, path.stat().st_mtime_ns)
    except (OSError, ValueError):
        pass
    raise Refusal("not_found", "There is no such file.", reason="no_such_file")


@lru_cache(maxsize=256)
def _read(path: Path, changed: int) -> Asset:
    return Asset.of(path.read_bytes(), path.suffix)
