"""`Snapshot`, `Listing`, `Participant`, `Meeting` and `Ending` are projections, which `rebuild` recreates."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from events import clock


class Snapshot(models.Model):
    """A match at its latest version. Every move rewrites this row, so it has as few indexes as can be."""

    id = models.TextField(primary_key=True, db_collation="C")
    game = models.TextField()
    version = models.IntegerField()
    accounts = ArrayField(models.TextField())
    decider = models.TextField(null=True)
    # The job that the match needs next, and from what service time. Its `owner` is who created the match,
    # or else its tournament, or else its own id.
    work = models.TextField(null=True)
    due = models.BigIntegerField(null=True)
    owner = models.TextField()
    leased_until = models.DateTimeField(null=True)
    attempts = models.IntegerField(db_default=0)
    layout = models.BigIntegerField()
    body = models.BinaryField()

    class Meta:
        db_table = "snapshot"
        indexes = [models.Index(fields=["work", "due"], condition=Q(work__isnull=False), name="snapshot_due")]


class Listing(models.Model):
    """What lists filter and sort by. It changes only when seats or status do."""

    id = models.TextField(primary_key=True, db_collation="C")
    game = models.TextField()
    status = models.TextField()
    public = models.BooleanField()
    origin = models.TextField()
    rated = models.BooleanField()
    joinable = models.BooleanField()
    ai_only = models.BooleanField()
    invitations = models.IntegerField()
    listed_at = models.DateTimeField()
    # An import's `created_at`. That of any other match is `listed_at`.
    created_elsewhere_at = models.DateTimeField(null=True)
    rematch_of = models.TextField(null=True, db_collation="C")
    tournament_id = models.TextField(null=True, db_collation="C")

    class Meta:
        db_table = "listing"
        indexes = [
            models.Index(fields=["listed_at", "id"], condition=Q(public=True), name="listing_public"),
            models.Index(
                fields=["status", "listed_at", "id"],
                condition=Q(public=True, status__in=["open", "running"]),
                name="listing_live",
            ),
            models.Index(fields=["game", "status", "origin", "rated", "listed_at"], name="listing_kind"),
            models.Index(
                fields=["rematch_of"], condition=Q(rematch_of__isnull=False), name="listing_rematch"
            ),
            models.Index(
                fields=["tournament_id", "listed_at", "id"],
                condition=Q(tournament_id__isnull=False),
                name="listing_tournament",
            ),
        ]


class Participant(models.Model):
    """An account that created a match, sits in it or is invited to it; or a seated AI level, as `ai:easy`."""

    pk = models.CompositePrimaryKey("match", "account")
    match = models.ForeignKey(Listing, on_delete=models.DO_NOTHING, db_constraint=False, db_index=False)
    account = models.TextField(db_collation="C")
    creator = models.BooleanField()
    seated = models.BooleanField()
    invited = models.BooleanField()
    listed_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "participant"
        indexes = [
            models.Index(fields=["account", "listed_at", "match"], name="participant_history"),
            models.Index(fields=["account", "ended_at"], name="participant_live"),
        ]


class Meeting(models.Model):
    """A participant beside each player with a seat, themselves included, and beside nobody, as `""`.

    It lets a list go straight to the matches that two share. A trigger writes it with the participants.
    """

    pk = models.CompositePrimaryKey("match", "account", "other")
    match = models.TextField(db_collation="C")
    account = models.TextField(db_collation="C")
    other = models.TextField(db_collation="C")
    kind = models.TextField(db_collation="C")
    listed_at = models.DateTimeField()

    class Meta:
        db_table = "meeting"
        indexes = [
            models.Index(fields=["account", "other", "kind", "listed_at", "match"], name="meeting_order")
        ]

    @staticmethod
    def kind_of(game: str, status: str, origin: str, rated: bool, public: bool) -> str:
        return f"{game} {status} {origin} {rated:d} {public:d}"


class Ending(models.Model):
    """A match's place among those that have ended: the version of its event in the stream of endings."""

    number = models.IntegerField(primary_key=True)
    match = models.ForeignKey(Listing, on_delete=models.DO_NOTHING, db_constraint=False)

    class Meta:
        db_table = "ending"


class Checkpoint(models.Model):
    """A snapshot of an earlier version. These only shorten a fold, and any may be deleted."""

    pk = models.CompositePrimaryKey("match", "version")
    match = models.TextField(db_collation="C")
    version = models.IntegerField()
    layout = models.BigIntegerField()
    body = models.BinaryField()

    class Meta:
        db_table = "checkpoint"


class Heartbeat(models.Model):
    """When a part of the service was last known to be up."""

    name = models.TextField(primary_key=True, db_collation="C")
    at = models.DateTimeField()

    class Meta:
        db_table = "heartbeat"


class StoredEdition(models.Model):
    id = models.TextField(primary_key=True, db_collation="C")
    game = models.TextField()
    data = models.TextField()
    uploader = models.TextField(null=True, db_collation="C")

    class Meta:
        db_table = "edition"
        indexes = [models.Index(fields=["uploader"], name="edition_uploader")]


class UploadedEdition(models.Model):
    """An edition in one account's list. Many may upload the same cards, each under a name of their own."""

    pk = models.CompositePrimaryKey("account", "id")
    account = models.TextField(db_collation="C")
    id = models.TextField(db_collation="C")
    game = models.TextField()
    name = models.TextField(null=True)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        db_table = "uploaded_edition"


class Nicknames(models.Model):
    """What an account calls those who play its seats. Events hold no name, so that it can be erased."""

    pk = models.CompositePrimaryKey("account", "match")
    account = models.TextField(db_collation="C")
    match = models.TextField(db_collation="C")
    # A name or null for each seat.
    names = models.JSONField()

    class Meta:
        db_table = "nicknames"


class Label(models.Model):
    """The name on an imported seat. It is kept out of the events so that it can be erased."""

    id = models.TextField(primary_key=True, db_collation="C")
    name = models.TextField(null=True)
    kind = models.TextField()
    # Whose seat it was, if the original was played on this server.
    account = models.TextField(null=True, db_collation="C", db_index=True)

    class Meta:
        db_table = "label"


class IdempotencyKey(models.Model):
    pk = models.CompositePrimaryKey("account", "key")
    account = models.TextField(db_collation="C")
    key = models.TextField(db_collation="C")
    request = models.TextField()
    # The id of what that request made.
    made = models.TextField(db_column="match")
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "idempotency_key"


class Tally(models.Model):
    """A counter that workers add to and any web process reports."""

    name = models.TextField(primary_key=True, db_collation="C")
    value = models.FloatField()

    class Meta:
        db_table = "tally"
