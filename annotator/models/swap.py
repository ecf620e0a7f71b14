from django.db import models


class Swap(models.Model):
    """Letters exchanged in the answers given so far, to bring them into another tradition."""

    class Side(models.TextChoices):
        NATIVE = "native", "The native spelling"
        ENGLISH = "english", "The English spelling"

    project = models.ForeignKey("Project", models.CASCADE, related_name="swaps")
    author = models.ForeignKey("Membership", models.CASCADE, related_name="+")
    # Whose answers; everyone's if nobody is named.
    member = models.ForeignKey("Membership", models.CASCADE, null=True, related_name="+")
    side = models.CharField(max_length=10, choices=Side)
    # What each letter becomes.
    letters = models.JSONField()
    # All that it read, changed or not: reversing an earlier swap may give it more to change.
    entries = models.ManyToManyField("Entry", related_name="swaps")
    pairs = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    reversed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return ", ".join(f"{old} → {new}" for old, new in self.letters.items())


class Respelling(models.Model):
    """How an entry is read after the swaps that stand. The entry itself stays as it was typed."""

    entry = models.OneToOneField("Entry", models.CASCADE, primary_key=True)
    # The last that changed it.
    swap = models.ForeignKey(Swap, models.CASCADE, related_name="respellings")
    native = models.TextField()
    english = models.TextField()

    def __str__(self) -> str:
        return f"{self.native} / {self.english}"
