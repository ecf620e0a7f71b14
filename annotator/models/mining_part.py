from django.db import models


class SharedMining(models.Model):
    """Guessing that a job offers to other workers, for as long as it is under way."""

    job = models.ForeignKey("Job", models.CASCADE, related_name="+")
    model = models.BinaryField()

    def __str__(self) -> str:
        return f"mining of job {self.job_id}"


class MiningPart(models.Model):
    """One batch of words, and what a helping worker made of them."""

    mining = models.ForeignKey(SharedMining, models.CASCADE, related_name="parts")
    is_taken = models.BooleanField(default=False)
    words = models.JSONField()
    # JSON as text, since PostgreSQL's own JSON type rewrites numbers.
    guesses = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"part {self.pk}"
