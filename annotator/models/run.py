from django.db import models


class Run(models.Model):
    """One training. Nobody sees it, or its proposals, until it is published."""

    class ScoredOn(models.TextChoices):
        GIVEN = "given", "collected names"
        LOCAL = "local", "collected local names"
        FOREIGN = "foreign", "well-known foreign places"
        BORROWED = "borrowed", "names of a related language"

    project = models.ForeignKey("Project", models.CASCADE, related_name="runs")
    job = models.ForeignKey("Job", models.SET_NULL, null=True, related_name="runs")
    is_bootstrap = models.BooleanField()
    preset = models.CharField(max_length=10)
    published_at = models.DateTimeField(null=True)
    # Counted within its project, as runs are published.
    number = models.PositiveIntegerField(default=0)

    names = models.PositiveIntegerField()
    # Cross-validated top-1 accuracy, and how many names it rests on.
    accuracy = models.FloatField()
    held_out = models.PositiveIntegerField()
    scored_on = models.CharField(max_length=10, choices=ScoredOn, default=ScoredOn.GIVEN)
    # Those names look unlike the words that it mined.
    is_unlike_words = models.BooleanField(default=False)
    words = models.PositiveIntegerField(default=0)
    mined = models.PositiveIntegerField(default=0)
    rounds = models.JSONField(default=list)
    best_round = models.PositiveIntegerField(default=0)
    # The engine's Constraints, and its Evaluation on the test set if there was one.
    constraints = models.JSONField(default=dict)
    test_score = models.JSONField(default=dict)
    # Quick models of more and more of the pairs, each as [names, accuracy, names held out].
    curve = models.JSONField(default=list)
    # These three are emptied when the model's file is deleted.
    correspondences = models.JSONField(default=dict)
    suspects = models.JSONField(default=list)
    # What it learnt from, as services/datasets/inputs.py names it.
    inputs = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"run {self.pk}"


class ModelFile(models.Model):
    """Apart from its run, so that listing runs does not read megabytes."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="file")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"model of run {self.pk}"
