from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q


class Summary(models.Model):
    """A projection: what lists show of a tournament, and what tells that a worker is needed."""

    id = models.TextField(primary_key=True, db_collation="C")
    version = models.IntegerField()
    organizer = models.TextField(db_collation="C")
    game = models.TextField()
    public = models.BooleanField()
    settings = models.TextField()
    invite = models.TextField(null=True)
    status = models.TextField()
    cancel_reason = models.TextField(null=True)
    round = models.IntegerField()
    rounds = models.IntegerField(null=True)
    next_round = models.IntegerField(null=True)
    next_round_at = models.DateTimeField(null=True)
    entrant_count = models.IntegerField()
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # The organizer, the entrants and the owners of bots that entered.
    members = ArrayField(models.TextField())
    # A worker is needed from `due_at`, once a match `under_way` has ended, or an account `relied_on` is gone.
    due_at = models.DateTimeField(null=True)
    under_way = ArrayField(models.TextField())
    relied_on = ArrayField(models.TextField())
    settled = models.BooleanField()
    # It lags behind `version` if a release that keeps no standings made the last change.
    standings_version = models.IntegerField(null=True)

    class Meta:
        db_table = "tournament"
        indexes = [
            models.Index(fields=["created_at", "id"], condition=Q(public=True), name="tournament_public"),
            models.Index(fields=["id"], condition=Q(settled=False), name="tournament_unsettled"),
            GinIndex(fields=["members"], name="tournament_members"),
        ]


class Standing(models.Model):
    """A projection: an entrant's row of the table, and their `Situation`."""

    pk = models.CompositePrimaryKey("tournament", "entrant")
    tournament = models.TextField(db_collation="C")
    entrant = models.TextField(db_collation="C")
    # From 1, and never shared.
    place = models.IntegerField()
    # A `TournamentStanding` as JSON. Its name and kind are looked up on reading.
    shown = models.TextField()
    state = models.TextField()
    match = models.TextField(null=True)

    class Meta:
        db_table = "standing"
        indexes = [models.Index(fields=["tournament", "place"], name="standing_order")]


class Name(models.Model):
    """A tournament's name. It is its organizer's text, so it is kept out of the events to be erased."""

    id = models.TextField(primary_key=True, db_collation="C")
    organizer = models.ForeignKey("accounts.Account", on_delete=models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        db_table = "tournament_name"
