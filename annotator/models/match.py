from django.db import models

from annotator.models.sheet import Sheet


class MatchDecision(models.Model):
    """A reviewer's word on one row's match. Never overwritten: the last one holds."""

    class Verdict(models.TextChoices):
        CONFIRMED = "confirmed"
        REFUSED = "refused"  # none of the candidates is right
        UNDONE = "undone"

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="decisions")  # the English list
    author = models.ForeignKey("Membership", models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    verdict = models.CharField(max_length=10, choices=Verdict)
    # Both by their numbers in their files.
    row = models.PositiveIntegerField()
    english_row = models.PositiveIntegerField(null=True)
    english = models.TextField(blank=True)  # that row's name or alias that fitted

    def __str__(self) -> str:
        return f"row {self.row}: {self.verdict}"
