from django.db import models


class Event(models.Model):
    """Something that a lead or reviewer did, other than say something about a pair."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="events")
    author = models.ForeignKey("Membership", models.CASCADE, null=True, related_name="+")
    # Stands for {} in the text, so that erasing a name erases it here too.
    about = models.ForeignKey("Membership", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()
    # Only in lines from release 0.1.0, which logged gold marks here.
    pair = models.ForeignKey("Pair", models.CASCADE, null=True, related_name="events")

    def __str__(self) -> str:
        return self.text.replace("{}", self.about.name) if self.about else self.text
