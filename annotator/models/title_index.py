from django.db import models


class TitleIndexFile(models.Model):
    """The index that a worker built, for machines whose cache lacks it."""

    project = models.OneToOneField("Project", models.CASCADE, primary_key=True, related_name="+")
    # Its place in the cache: the first names its layout, and the second its lists of titles.
    kind = models.TextField(default="")
    key = models.TextField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"title index of project {self.pk}"
