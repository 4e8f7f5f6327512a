"""Projections of the ladder streams. A `player` is an account's id, or an AI level as `ai:easy`."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThan

from server.results.ratings.skill import PROVISIONAL_ABOVE

# As a number, since Postgres rewrites a comparison with false into a form that misses the index.
_BEST_FIRST = (
    Cast(GreaterThan(F("deviation"), PROVISIONAL_ABOVE), models.IntegerField()),
    F("rating").desc(),
    F("player"),
)


class Rating(models.Model):
    pk = models.CompositePrimaryKey("player", "game")
    player = models.TextField(db_collation="C")
    game = models.TextField(db_collation="C")
    rating = models.FloatField()
    deviation = models.FloatField()
    matches = models.IntegerField()
    # The account's, which never changes once it can be rated, or `ai`. It is here to be indexed.
    kind = models.TextField(db_default="player")

    class Meta:
        db_table = "rating"
        indexes = [
            models.Index(F("game"), *_BEST_FIRST, name="rating_standing"),
            models.Index(F("game"), F("kind"), *_BEST_FIRST, name="rating_standing_kind"),
        ]


class RatingChange(models.Model):
    """What one rated match, or the voiding of a cheat's results, did to one player."""

    pk = models.CompositePrimaryKey("game", "version", "player")
    game = models.TextField(db_collation="C")
    version = models.IntegerField()
    player = models.TextField(db_collation="C")
    match_id = models.TextField(db_collation="C")
    at = models.DateTimeField()
    rating = models.FloatField()
    deviation = models.FloatField()
    change = models.FloatField()
    # Those against whom the match counted. Empty if it did not count for this player.
    opponents = ArrayField(models.TextField())
    # A `match`, or else a victim's `refund` or a cheat's `reset`, which name the last match voided.
    cause = models.TextField(default="match", db_default="match")

    class Meta:
        db_table = "rating_change"
        constraints = [
            models.UniqueConstraint(
                fields=["match_id", "player"], condition=models.Q(cause="match"), name="rating_change_once"
            )
        ]
        indexes = [
            models.Index(fields=["player", "game", "version"], name="rating_change_history"),
            models.Index(fields=["player", "game", "at"], name="rating_change_recent"),
        ]
