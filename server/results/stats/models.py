"""`PlayerResult` is a projection, which `rebuild` recreates from the events."""

from django.db import models


class PlayerResult(models.Model):
    """How a match finished for one player. Of an AI level's several seats, the best counts."""

    pk = models.CompositePrimaryKey("match", "player")
    match = models.TextField(db_collation="C")
    # An account's id, or `ai:LEVEL`.
    player = models.TextField(db_collation="C")
    game = models.TextField()
    public = models.BooleanField()
    seats = models.IntegerField()
    rank = models.IntegerField()
    won = models.BooleanField()
    # Null unless they played the game to its end.
    score = models.BigIntegerField(null=True)
    breakdown = models.JSONField(null=True)
    ended_at = models.DateTimeField()

    class Meta:
        db_table = "player_result"
        indexes = [models.Index(fields=["player", "game", "ended_at"], name="player_result_history")]
