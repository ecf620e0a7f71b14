from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver


class Loan(models.Model):
    """A project learns from another's accepted pairs. They are read there, and never copied."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="loans")
    # Of the lending project. The loan lasts for as long as they lead it.
    lender = models.ForeignKey("Membership", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "lender"], name="one_loan")]

    def __str__(self) -> str:
        return f"loan to project {self.project_id}"


class LoanRecord(models.Model):
    """Outlives the loan, as do the rankings and figures that came of it."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="loan_records")
    source = models.ForeignKey("Project", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"loan of project {self.source_id} to project {self.project_id}"


@receiver(post_save, sender=Loan)
def _record_loan(instance: Loan, raw: bool, **_: object) -> None:
    if not raw:
        source = instance.lender.project_id
        LoanRecord.objects.get_or_create(project_id=instance.project_id, source_id=source)
