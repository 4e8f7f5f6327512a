"""Both tables are projections, which `rebuild` recreates from the events."""

from django.db import models

EVERYONE = ""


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
    # Whether it has been added to the totals.
    counted = models.BooleanField(db_default=False)

    class Meta:
        db_table = "player_result"
        indexes = [models.Index(fields=["player", "game", "ended_at"], name="player_result_history")]


class PlayerTotals(models.Model):
    """The sums of an account's results in one game, against one `opponent` or `EVERYONE`.

    A public match counts for `EVERYONE` as the `viewer`, and any other for each account that can list it.
    """

    pk = models.CompositePrimaryKey("player", "viewer", "opponent", "game")
    player = models.TextField(db_collation="C")
    viewer = models.TextField(db_collation="C")
    opponent = models.TextField(db_collation="C")
    game = models.TextField(db_collation="C")
    matches = models.IntegerField()
    # `Sums`, as JSON.
    sums = models.TextField()

    class Meta:
        db_table = "player_totals"
        indexes = [
            models.Index(
                fields=["player", "viewer", "game", "-matches", "opponent"],
                condition=~models.Q(opponent=""),
                name="player_totals_met",
            )
        ]
