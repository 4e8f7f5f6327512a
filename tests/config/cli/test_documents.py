"""Files as people save, join and pipe them, and what `verify` says of who signed."""

import gzip
import io
import json

import pytest

from config.cli import verify
from config.cli.documents import read_documents
from games.catalog import GAMES
from games.engine.edition_files import read_edition
from games.engine.errors import Invalid
from tests.support.live import Remote

TWO = [{"a": [1, "}{"]}, {"b": 2}]
COMPACT = [json.dumps(each) for each in TWO]
INDENTED = [json.dumps(each, indent=2) for each in TWO]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "content",
    [
        "".join(COMPACT).encode(),
        "\r\n".join(INDENTED).encode(),
        f"{COMPACT[0]}\n\n{INDENTED[1]}\n".encode(),
        b"".join(each.encode("utf-8-sig") for each in INDENTED),
        "\n".join(INDENTED).encode("utf-16"),
        ("\ufeff" + "\n".join(COMPACT)).encode("utf-16-be"),
        json.dumps(TWO, indent=1).encode(),
    ],
    ids=["joined", "indented", "mixed", "two-boms", "utf-16", "utf-16-be", "array"],
)
def test_several_documents_are_read_from_a_file_of_any_name_or_a_pipe(tmp_path, monkeypatch, content, packed):
    raw = gzip.compress(content) if packed else content
    (tmp_path / "EXPORTS.GZ").write_bytes(raw)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(raw))))
    for name in (str(tmp_path / "EXPORTS.GZ"), "-"):
        assert [document for _, document in read_documents(name)] == TWO


def test_a_fault_in_a_later_document_has_its_line_in_the_file(tmp_path):
    (tmp_path / "file").write_text(f'{COMPACT[0]}\n{INDENTED[1]}\n{{\n"c": oops}}')
    documents = read_documents(str(tmp_path / "file"))
    assert [next(documents)[0], next(documents)[0]] == [f"{tmp_path}/file", f"{tmp_path}/file, line 2"]
    with pytest.raises(Invalid) as fault:
        next(documents)
    assert fault.value.line == 6


def test_an_edition_in_toml_1_1_is_the_same_edition():
    game = GAMES["strawberry-ninja"]
    newer = b'[field]\nclover = {\n  effect = "n\\x61p", # a comment\n  copies = 10,\n}'
    older = b'[field]\nclover = { effect = "nap", copies = 10 }'
    assert read_edition(newer, game).id == read_edition(older, game).id


def test_verify_says_who_signed_and_can_insist(server, tmp_path, capsys):
    ada = Remote(server.url)
    export = ada.get(f"/matches/{ada.do(ada.create(), 'resign')['id']}/export")
    key = export["signature"]["key"]

    def verdict(document, *options):
        (tmp_path / "match.json").write_text(json.dumps(document))
        status = verify.main([str(tmp_path / "match.json"), *options])
        return status, "".join(capsys.readouterr())

    renamed = export | {"seats": [seat | {"name": "champion"} for seat in export["seats"]]}
    copy = ada.get(f"/matches/{ada.post('/imports', export)['id']}/export")
    for document, options, status, said in (
        (export, [], 0, f"unknown signer, with the key {key}"),
        (export, ["--server", server.url], 0, f"Signed by {server.url}"),
        (export, [f"--key={key}"], 0, "Signed by a key that you named"),
        (export, ["--key=another"], 1, "no server or key that you named"),
        (export, ["--server", f"{server.url}/elsewhere"], 2, "not the address of a Tatami server"),
        (renamed, [], 1, "signature is BAD"),
        (renamed | {"signature": None}, [], 0, "Unsigned, so its names prove nothing"),
        (renamed, ["--server", server.api], 1, "signature is BAD"),
        (copy, [], 0, "Unsigned: it is an import"),
    ):
        got, printed = verdict(document, *options)
        assert (got, said in printed) == (status, True), printed
