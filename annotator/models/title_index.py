from django.db import models


class TitleIndexFile(models.Model):
    """The index that a worker built, for machines whose cache lacks it."""

    project = models.OneToOneField("Project", models.CASCADE, primary_key=True, related_name="+")
    # Names the lists of titles and the layout that it was built from.
    key = models.TextField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"title index of project {self.pk}"
