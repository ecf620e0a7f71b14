from django.db import models


class Loan(models.Model):
    """A project learns from another's accepted pairs. They are read there, and never copied."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="loans")
    # Of the lending project. The loan lasts for as long as they lead it.
    lender = models.ForeignKey("Membership", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "lender"], name="one_loan")]

    def __str__(self) -> str:
        return f"loan to project {self.project_id}"
