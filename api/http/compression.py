"""zstd and gzip, by `Accept-Encoding`. Every ETag here is weak, and so holds for each coding."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import zstandard

CODINGS = ("zstd", "gzip")
SMALLEST = 700
"""Less than this fits one packet with its headers as it is."""
_GZIP = 16 + zlib.MAX_WBITS
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_WINDOW = 8 * 1024


@lru_cache(maxsize=64)
def choose(accept_encoding: str, offered: tuple[str, ...] = CODINGS) -> str | None:
    """The coding that the client likes best; of equals, the first offered."""
    weights = {}
    for item in accept_encoding.lower().replace(" ", "").split(","):
        name, _, weight = item.partition(";q=")
        try:
            weights[name] = float(weight or 1)
        except ValueError:
            continue
    liked = {coding: weights.get(coding, weights.get("*", 0)) for coding in offered}
    best = max(offered, key=liked.__getitem__)
    return best if liked[best] > 0 and liked[best] >= weights.get("identity", 0) else None


def compress(content: bytes, coding: str, level: int = 1) -> bytes:
    return zstandard.compress(content, level) if coding == "zstd" else zlib.compress(content, level, _GZIP)


def compress_chunks(chunks: Iterable[bytes], coding: str) -> Iterator[bytes]:
    """Each chunk can be decoded as soon as it has arrived."""
    packer: Any
    if coding == "zstd":
        packer, flush = zstandard.ZstdCompressor(1).compressobj(), zstandard.COMPRESSOBJ_FLUSH_BLOCK
    else:
        packer, flush = zlib.compressobj(1, wbits=_GZIP), zlib.Z_SYNC_FLUSH
    for chunk in chunks:
        yield packer.compress(chunk) + packer.flush(flush)
    yield packer.flush()


class GzipStream:
    """For server-sent events. A compressor for each client would take ten times the memory of its stream.

    This keeps only the last bytes sent, to which the next refer. Clients that have been sent the same
    share those, and the work of compressing.
    """

    __slots__ = ("_checksum", "_length", "_recent")

    def __init__(self) -> None:
        self._recent = b""
        self._checksum = self._length = 0

    def pack(self, chunk: bytes, *, last: bool) -> bytes:
        if not (chunk or last):
            return b""
        header = b"" if self._length else _GZIP_HEADER
        deflate = _deflate if len(chunk) > 8 * _WINDOW else _deflate_once
        packed, self._recent = deflate(self._recent, chunk, last)
        self._checksum = zlib.crc32(chunk, self._checksum)
        self._length += len(chunk)
        trailer = struct.pack("<II", self._checksum, self._length % 2**32) if last else b""
        return header + packed + trailer


def _deflate(recent: bytes, chunk: bytes, last: bool) -> tuple[bytes, bytes]:
    packer = zlib.compressobj(4, wbits=-zlib.MAX_WBITS, zdict=recent)
    packed = packer.compress(chunk) + packer.flush(zlib.Z_FINISH if last else zlib.Z_SYNC_FLUSH)
    return packed, (recent + chunk)[-_WINDOW:]


_deflate_once = lru_cache(maxsize=32)(_deflate)
