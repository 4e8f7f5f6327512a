"""Editions in the database. A match finds its cards by their hash, so they never change under it."""

from functools import lru_cache

import msgspec
from django.db import transaction

from games.catalog import GAMES, installed
from games.engine.editions import Edition, bundled
from games.engine.game import Game
from games.record.events import Created
from games.record.ruleset import Ruleset, ruleset_of
from server.accounts import quotas
from server.matches.models import StoredEdition

_ID_LENGTH = 24


def find(game: Game, edition_id: str) -> Edition | None:
    try:
        return bundled(game).get(edition_id) or _stored(game, edition_id, edition_id)
    except StoredEdition.DoesNotExist:
        return None


def ruleset_for(settings: Created) -> Ruleset:
    game = installed(settings.game)
    edition = bundled(game).get(settings.edition)
    if edition is None or edition.hash != settings.edition_hash:
        edition = _stored(game, settings.edition_hash[:_ID_LENGTH], settings.edition)
    return ruleset_of(edition, settings.rules_version)


@transaction.atomic
def keep(edition: Edition, uploader: str | None) -> None:
    key = edition.hash[:_ID_LENGTH]
    if StoredEdition.objects.filter(id=key).exists():
        return
    if uploader:
        quotas.check("editions", uploader, StoredEdition.objects.filter(uploader=uploader).count)
    data = msgspec.json.encode(edition.data).decode()
    StoredEdition.objects.bulk_create(
        [StoredEdition(key, edition.game.id, data, uploader)], ignore_conflicts=True
    )


def keep_bundled() -> None:
    """Copy the bundled editions in, so that matches outlive any change to those files."""
    for game in GAMES.values():
        for edition in bundled(game).values():
            keep(edition, None)


@lru_cache(maxsize=64)
def _stored(game: Game, key: str, name: str) -> Edition:
    row = StoredEdition.objects.get(id=key, game=game.id)
    return Edition.stored(game, msgspec.json.decode(row.data), name)
