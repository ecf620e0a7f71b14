from django.db import models
from django.utils import timezone


class Job(models.Model):
    """The truth about a piece of background work."""

    class Kind(models.TextChoices):
        # In the order in which waiting jobs are started.
        IMPORT = "import", "Importing pairs"
        QUICK = "quick", "Quick training"
        INDEX = "index", "Indexing the titles"
        BOOTSTRAP = "bootstrap", "Training and mining"
        RANK = "rank", "Finding names"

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
                fields=["project", "kind", "state"],
                condition=models.Q(state__in=["queued", "running"]),
                name="one_running_and_one_waiting",
            )
        ]

    def __str__(self) -> str:
        return f"job {self.pk} ({self.kind})"


class Worker(models.Model):
    """A worker's last sign of life."""

    name = models.CharField(max_length=300, unique=True)
    seen_at = models.DateTimeField()
    is_warm = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
