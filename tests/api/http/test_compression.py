import json
import zlib

import pytest
import zstandard

from api.http import compression
from tests.support.live import Remote


def unpacker(coding):
    return zstandard.ZstdDecompressor().decompressobj() if coding == "zstd" else zlib.decompressobj(31)


@pytest.mark.parametrize(
    ("accepted", "chosen"),
    [
        ("gzip, deflate, br, zstd", "zstd"),
        ("GZIP", "gzip"),
        ("zstd;q=0.5, gzip", "gzip"),
        ("gzip; q=0, br", None),
        ("*", "zstd"),
        ("*, zstd;q=0", "gzip"),
        ("identity, gzip;q=0.1", None),
        ("gzip;q=much", None),
        ("", None),
    ],
)
def test_the_coding_is_the_one_that_the_client_likes_best(accepted, chosen):
    assert compression.choose(accepted) == chosen


@pytest.mark.parametrize("coding", compression.CODINGS)
def test_an_answer_is_compressed_and_its_tag_holds_for_every_coding(ada, client, clock, coding):
    for path in (f"/api/v1/matches/{ada.create()['id']}", "/docs/swagger-ui.css"):
        plain, packed = (client.get(path, headers={"Accept-Encoding": each}) for each in ("", coding))
        assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, coding)
        assert unpacker(coding).decompress(packed.content) == plain.content
        assert len(packed.content) < len(plain.content) * 0.6
        assert packed["ETag"] == plain["ETag"]
        assert packed["ETag"].startswith("W/")
        unchanged = client.get(path, headers={"Accept-Encoding": coding, "If-None-Match": plain["ETag"]})
        assert (unchanged.status_code, unchanged.get("Content-Encoding")) == (304, None)
        assert {each["Vary"] for each in (plain, packed, unchanged)} == {"Accept-Encoding"}
    assert "Content-Encoding" not in ada.send("GET", "/me", headers={"Accept-Encoding": coding})


@pytest.mark.parametrize("coding", compression.CODINGS)
def test_exports_can_be_read_as_they_come(ada, coding):
    match = ada.do(ada.create(), "resign")
    chunks = iter(ada.send("GET", "/exports", headers={"Accept-Encoding": coding}).chunks)
    decoder = unpacker(coding)
    assert json.loads(decoder.decompress(next(chunks)))["id"] == match["id"]
    assert (decoder.decompress(b"".join(chunks)), decoder.eof) == (b"", True)


def test_each_chunk_of_a_stream_can_be_read_at_once_and_refers_to_those_before():
    stream, decoder = compression.GzipStream(), unpacker("gzip")
    text = json.dumps(list(range(1000))).encode()
    sizes = []
    for chunk in (b"", text, b": still here\n\n", text, text * 30, text):
        sizes.append(len(packed := stream.pack(chunk, last=False)))
        assert decoder.decompress(packed) == chunk
    assert sizes[3] < sizes[1] / 10
    assert (decoder.decompress(stream.pack(b"", last=True)), decoder.eof) == (b"", True)


def test_streams_and_long_polls_are_compressed_and_prompt(server):
    ada = Remote(server.url)
    match = ada.create()
    path = f"/matches/{match['id']}"
    waited = ada.send("GET", f"{path}/wait?after=2&timeout=0.01")
    assert (waited.headers["Content-Encoding"], waited.json()["version"]) == ("zstd", 2)
    with ada.stream(f"{path}/stream") as messages:
        assert next(messages).data["version"] == 2
        ada.do(match, "resign")
        assert [message.event for message in messages] == ["event", "match"]
    assert ada.send("GET", f"{path}/stream?after=1").headers["Content-Encoding"] == "gzip"
