from django.db import models
from django.utils import timezone


class Job(models.Model):
    """The truth about a piece of background work."""

    class Kind(models.TextChoices):
        IMPORT = "import", "Importing pairs"
        REMOVE = "remove", "Removing pairs"
        QUICK = "quick", "Quick training"
        INDEX = "index", "Indexing the titles"
        BOOTSTRAP = "bootstrap", "Training and mining"
        RANK = "rank", "Finding names"
        FILL = "fill", "Filling in spreadsheets"
        MATCH = "match", "Matching lists"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    project = models.ForeignKey("Project", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    due_at = models.DateTimeField(default=timezone.now)
    dispatched_at = models.DateTimeField(null=True)
    # It takes seconds, so a worker does it beside whatever else it is doing.
    is_brief = models.BooleanField(default=False)

    # New with each claim, so that a worker which was given up on can write nothing more.
    claim = models.UUIDField(null=True)
    worker = models.CharField(max_length=300, blank=True)
    heartbeat_at = models.DateTimeField(null=True)
    crashes = models.PositiveIntegerField(default=0)
    cancel_requested = models.BooleanField(default=False)
    stage = models.CharField(max_length=200, blank=True)
    progress = models.FloatField(default=0)

    finished_at = models.DateTimeField(null=True)
    message = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind"], condition=models.Q(state="running"), name="one_running"
            )
        ]

    def __str__(self) -> str:
        return f"job {self.pk} ({self.kind})"

    @property
    def can_be_cancelled(self) -> bool:
        """A file must not stay half added or half removed."""
        return self.kind not in ON_UPLOADS


LIVE = (Job.State.QUEUED, Job.State.RUNNING)
ON_UPLOADS = (Job.Kind.IMPORT, Job.Kind.REMOVE)
# These read what people answered.
LEARNING = (Job.Kind.QUICK, Job.Kind.BOOTSTRAP, Job.Kind.RANK, Job.Kind.FILL, Job.Kind.MATCH)


class Worker(models.Model):
    """A worker's last sign of life."""

    name = models.CharField(max_length=300, unique=True)
    seen_at = models.DateTimeField()
    is_warm = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
