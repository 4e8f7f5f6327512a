"""Keep what a release stores and promises, for every later one to be tested against.

    python -m tests.formats.freeze N
        Uses all that this checkout's server offers, and writes its backup, exports and contract.
    python -m tests.formats.freeze N --data-folder CHECKOUT
        Plays on the server of that checkout, which may be an earlier release, and packs its data folder.

Both write in `tests/formats/N/`.
"""

import argparse
import gzip
import io
import json
import tarfile
import tempfile
from pathlib import Path

import psycopg

from config.local.postgres import Postgres
from tests.formats import scene
from tests.formats.seen import club_seen, matches_seen
from tests.rigs.served import Served, clean_environment
from tests.support.commands import succeeds
from tests.support.stack import wait_until

# A row stays in these only for moments, or is not made with the rate limits off.
FLEETING = {"event_marker", "rate_window"}
ONLY_FOR_VERSION_1 = {"deadline_reminder", "pending_ending", "recovery_request", "uncounted_match"}


def freeze(release, scratch):
    def keep(name, content):
        (release / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    with (
        scene.outside_world() as (mail, receiver, settings),
        Served(scratch, clean_environment() | settings) as served,
    ):
        ada, ben = (scene.sign_up(served.url, name) for name in ("ada", "ben"))
        scene.play_through_a_restore(served, ada, ben)
        secrets = scene.turn_on_notices(ada, mail, receiver)
        scene.play_matches(ada, ben)
        scene.run_a_club(served, ada, ben)
        scene.let_an_app_in(served, ada)
        _await_a_row_in_every_table(served.folder)
        seen = matches_seen(ada) | club_seen(ada)
        keep("seen.json", json.dumps({"token": ada.token, **secrets, "seen": seen}).encode())
        keep("exports.jsonl", ada.send("GET", "/exports?mine=true").content)
        keep("openapi.json", ada.send("GET", f"{served.url}/openapi.json").content)
        (release / "edition.toml").write_bytes(scene.EDITION)
        (release / "database.dump").unlink(missing_ok=True)
        succeeds("backup", release / "database.dump", "--data", served.folder.path)


def _await_a_row_in_every_table(folder):
    """So a release with a new table cannot be frozen until the scene fills it."""
    with Postgres(folder).running() as postgres, psycopg.connect(postgres.url(), autocommit=True) as database:

        def has_rows(table):
            return database.execute(f'SELECT EXISTS (SELECT FROM "{table}")').fetchone()[0]

        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        for table in {name for (name,) in tables} - FLEETING - ONLY_FOR_VERSION_1:
            wait_until(lambda table=table: has_rows(table), what=f"a row in {table}")
        wait_until(lambda: not has_rows("event_marker"))


def freeze_data_folder(release, scratch, checkout):
    with Served(scratch, clean_environment(), [str(checkout / "scripts/serve")], cwd=scratch) as served:
        ada, ben = (scene.sign_up(served.url, name) for name in ("ada", "ben"))
        scene.play_matches(ada, ben)
        seen = json.dumps({"token": ada.token, "seen": matches_seen(ada)}).encode()
    with tarfile.open(release / "data-folder.tar.xz", "w:xz", preset=9) as archive:
        archive.add(served.folder.path, "data", filter=_of_no_machine)
        entry = tarfile.TarInfo("seen.json")
        entry.size = len(seen)
        archive.addfile(entry, io.BytesIO(seen))


def _of_no_machine(entry):
    """Without its owner, or the notes that Postgres makes of where and how it last ran."""
    if entry.name.endswith(("postmaster.opts", "postgres.log")):
        return None
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("number", type=int)
    parser.add_argument("--data-folder", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    release = Path(__file__).with_name(str(options.number))
    release.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o711)
        if options.data_folder:
            freeze_data_folder(release, Path(scratch), options.data_folder.resolve())
        else:
            freeze(release, Path(scratch))


if __name__ == "__main__":
    main()
