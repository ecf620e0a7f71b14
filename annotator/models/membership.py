from django.conf import settings
from django.db import models


class Membership(models.Model):
    """A person in a project. Informants have no account: their personal link is their key."""

    class Role(models.TextChoices):
        LEAD = "lead"
        REVIEWER = "reviewer"
        INFORMANT = "informant"

    project = models.ForeignKey("Project", models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="memberships"
    )
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=Role)
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True)
    consented_at = models.DateTimeField(null=True)
    # The words agreed to, since the project's licence and wording may change later.
    consent_text = models.TextField(blank=True)
    dialect = models.CharField(max_length=100, blank=True)
    wants_credit = models.BooleanField(default=False)
    # The language of their pages; blank for the project's choice, or else their browser's.
    locale = models.CharField(max_length=10, blank=True)
    # While this is set, nothing that they said counts.
    set_aside_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.name

    @property
    def leads(self) -> bool:
        return self.role == self.Role.LEAD and not self.revoked_at


class FirstRunToken(models.Model):
    """Lets its holder create the first account."""

    token_hash = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "first-run token"
