from django.db import models


class Customisation(models.Model):
    """What a lead has changed about the pages that a project's informants see."""

    class Direction(models.TextChoices):
        AUTOMATIC = "", "As the page's language is written"
        LEFT_TO_RIGHT = "ltr", "Left to right"
        RIGHT_TO_LEFT = "rtl", "Right to left"

    project = models.OneToOneField("Project", models.CASCADE, related_name="customisation")
    # Blank follows each informant's browser.
    locale = models.CharField(max_length=10, blank=True)
    direction = models.CharField(max_length=3, choices=Direction, blank=True)
    instructions = models.TextField(blank=True)
    # The lead's own words, by the keys of annotator.i18n.wording.
    sentences = models.JSONField(default=dict)

    font_name = models.CharField(max_length=255, blank=True)
    font_type = models.CharField(max_length=20, blank=True)
    # Part of the font's address, so that phones can keep it for good.
    font_digest = models.CharField(max_length=16, blank=True)
    # Last, so that SQLite need not read past it for the other columns.
    font = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"wording of project {self.project_id}"
