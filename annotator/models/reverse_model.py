from django.db import models


class ReverseModel(models.Model):
    """From English into the project's script. It is published and deleted with its run's model."""

    file = models.OneToOneField("ModelFile", models.CASCADE, related_name="reverse")
    data = models.BinaryField(default=b"")
    # Why there is no data.
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"reverse model of run {self.file_id}"
