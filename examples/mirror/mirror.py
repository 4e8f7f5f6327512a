"""Keep a SQLite copy of all that is public on a server: python mirror.py URL FILE"""

import json
import sqlite3
import sys
from typing import Any

from tatami_client import Client, TatamiError

TABLES = {
    "events": "match_id, version, game, type, event, settings, PRIMARY KEY (match_id, version)",
    "players": "account_id PRIMARY KEY, name",
    "ratings": "game, account_id, rating, PRIMARY KEY (game, account_id)",
    "progress": "cursor",
}


def store(db: sqlite3.Connection, entry: dict[str, Any]) -> None:
    if entry["type"] == "match_event":
        event, settings = entry["event"], json.dumps(entry["match"]) if "match" in entry else None
        row = entry["match_id"], event["version"], entry["game"], event["type"], json.dumps(event), settings
        db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", row)
    elif entry["type"] == "player":
        db.execute("REPLACE INTO players VALUES (:account_id, :name)", entry)
    elif entry["type"] == "rating":
        db.execute("REPLACE INTO ratings VALUES (:game, :account_id, :rating)", entry)


client, db = Client(sys.argv[1], token="", patience=None), sqlite3.connect(sys.argv[2])
for table, columns in TABLES.items():
    db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
while True:
    try:
        for page in client.feed_pages(db.execute("SELECT max(cursor) FROM progress").fetchone()[0]):
            with db:  # A page and its cursor are committed together, so each entry is stored once.
                for entry in page["results"]:
                    store(db, entry)
                db.execute("REPLACE INTO progress (rowid, cursor) VALUES (1, :cursor)", page)
    except TatamiError as error:
        if error.code != "cursor_lost":
            raise
        # The server was restored from a backup. Set the old copy aside, without names, and start again.
        db.executescript("DELETE FROM players")
        db.execute("VACUUM INTO ? || '.' || strftime('%Y%m%d%H%M%f')", sys.argv[2:3])
        with db:
            for table in TABLES:
                db.execute(f"DELETE FROM {table}")
