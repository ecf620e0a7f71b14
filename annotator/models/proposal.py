from django.db import models

from annotator.models.listing import listing_indexes
from annotator.models.pair import NameType


class Band(models.TextChoices):
    CONFIDENT = "confident", "Confident"
    UNCERTAIN = "uncertain", "Uncertain"
    WAITING = "waiting", "Waiting"


class Proposal(models.Model):
    """What a run made of one vocabulary word. The next run replaces it."""

    run = models.ForeignKey("Run", models.CASCADE, related_name="proposals", db_index=False)
    native = models.TextField()
    key = models.TextField()
    count = models.BigIntegerField(default=1)
    # The best answer, if there is any; then all of them as [spelling, confidence].
    english = models.TextField(blank=True)
    folded = models.TextField(blank=True)
    confidence = models.FloatField()
    answers = models.JSONField(default=list)
    # Whether the best answer passed every constraint; then each as [name, passed, detail].
    is_mined = models.BooleanField()
    checks = models.JSONField(default=list)
    # How much an answer would teach.
    priority = models.FloatField()
    # That the word is a name, by the latest ranking. It is 1 in a list of names.
    likelihood = models.FloatField(default=1)
    suggested_type = models.CharField(max_length=12, choices=NameType, blank=True)
    # A place in a shuffled order, from which the random questions are drawn.
    random_key = models.FloatField()
    # Whether people have dealt with it since. Kept here so that lists need no join.
    is_settled = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["run", "priority"]),
            models.Index(fields=["run", "random_key"]),
            models.Index(
                fields=["run", "confidence"], condition=models.Q(is_mined=False), name="unmined"
            ),
            *listing_indexes(
                "proposal",
                "run",
                orders=["confidence", "key", "folded", "count"],
                filters=["is_settled", "confidence", "is_mined", "key", "folded", "suggested_type"],
            ),
        ]

    def __str__(self) -> str:
        return f"{self.native} / {self.english}"
