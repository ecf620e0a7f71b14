from django.db import models


class SurveyFile(models.Model):
    """What is costly to learn about a project's words. Only workers read it."""

    project = models.OneToOneField("Project", models.CASCADE, primary_key=True, related_name="+")
    # The uploads and the alphabet that it was made from.
    sources = models.JSONField()
    # The ids of those uploads that hold ordinary words too, and so are not mined whole.
    sifted = models.JSONField()
    # How many pairs were behind the model that matched its words to English names.
    pairs = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"survey of project {self.pk}"


class RankingFile(models.Model):
    """The survey's words, likeliest names first, and the tagger that marks a text.

    It is replaced far more often than the survey.
    """

    project = models.OneToOneField("Project", models.CASCADE, primary_key=True, related_name="+")
    ranked_at = models.DateTimeField()
    sifted = models.JSONField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"ranking of project {self.pk}"
