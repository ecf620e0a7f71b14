from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver

from annotator.models.loan import Loan


class Event(models.Model):
    """Something that a lead or reviewer did, other than say something about a spelling."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="events")
    author = models.ForeignKey("Membership", models.CASCADE, null=True, related_name="+")
    # Stands for {} in the text, so that erasing a name erases it here too.
    about = models.ForeignKey("Membership", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()
    pair = models.ForeignKey("Pair", models.CASCADE, null=True, related_name="events")

    def __str__(self) -> str:
        return self.text.replace("{}", self.about.name) if self.about else self.text


class LoanRecord(models.Model):
    """Outlives the loan, as the models do that learnt from it."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="loan_records")
    source = models.ForeignKey("Project", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"loan of project {self.source_id} to project {self.project_id}"


@receiver(post_save, sender=Loan)
def _record_loan(instance: Loan, raw: bool, **_: object) -> None:
    if not raw:
        source = instance.lender.project_id
        LoanRecord.objects.get_or_create(project_id=instance.project_id, source_id=source)
