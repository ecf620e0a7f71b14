from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from annotator.models.membership import Membership


class ApiTokenQuerySet(models.QuerySet["ApiToken"]):
    def alive(self) -> "ApiTokenQuerySet":
        return self.filter(
            revoked_at=None,
            maker__revoked_at=None,
            maker__role=Membership.Role.LEAD,
            maker__user__is_active=True,
        )

    def revoke(self) -> int:
        return self.filter(revoked_at=None).update(revoked_at=timezone.now())


class ApiToken(models.Model):
    """Lets a program act in one project, in the name of the lead who made it."""

    maker = models.ForeignKey(Membership, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    can_write = models.BooleanField(default=False)
    token_hash = models.CharField(max_length=64, unique=True)
    # Its last characters, by which a lead can tell which token a program holds.
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    objects = ApiTokenQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


@receiver(post_save, sender=Membership)
def _die_with_the_membership(instance: Membership, created: bool, **_: object) -> None:
    """Revoked for good, so that a lead who comes back does not bring old tokens with them."""
    if instance.user_id and not created and not instance.leads:
        ApiToken.objects.filter(maker=instance).revoke()
