from django.db import models


class AccountInvitation(models.Model):
    """Lets its holder take up a reviewer's or lead's place with an account, once."""

    member = models.OneToOneField("Membership", models.CASCADE, related_name="account_invitation")
    token_hash = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation of member {self.member_id}"
