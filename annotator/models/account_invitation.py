from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from annotator.models.membership import Membership


class AccountInvitation(models.Model):
    """Lets its holder take up a reviewer's or lead's place with an account, once."""

    member = models.OneToOneField(Membership, models.CASCADE, related_name="account_invitation")
    maker = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    token_hash = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation of member {self.member_id}"

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


@receiver(post_save, sender=Membership)
def _expire_with_the_maker(instance: Membership, created: bool, **_: object) -> None:
    """Or a lead who is shut out could let themselves back in."""
    if instance.user_id and not created and not instance.leads:
        AccountInvitation.objects.filter(maker=instance).update(expires_at=timezone.now())
