"""Personal links, and the consent of those who follow them."""

from django.conf import settings
from django.utils import timezone

from annotator.models import Membership, Project
from annotator.services.common import tokens


def invite(project: Project, name: str) -> tuple[Membership, str]:
    token = tokens.new()
    member = project.members.create(
        name=name, role=Membership.Role.INFORMANT, token_hash=tokens.hashed(token)
    )
    return member, token


def reissue(member: Membership) -> str:
    """A new link to the same work. The old link stops working, and so do its browsers."""
    token = tokens.new()
    member.token_hash, member.revoked_at = tokens.hashed(token), None
    member.save(update_fields=["token_hash", "revoked_at"])
    return token


def revoke(member: Membership) -> None:
    member.token_hash, member.revoked_at = "", timezone.now()
    member.save(update_fields=["token_hash", "revoked_at"])


def holder_of(token: str) -> Membership | None:
    return Membership.objects.filter(token_hash=tokens.hashed(token), revoked_at=None).first()


def choose_locale(member: Membership, locale: str) -> None:
    member.locale = locale if locale in dict(settings.LANGUAGES) else ""
    member.save(update_fields=["locale"])


def describe(member: Membership) -> None:
    """Save what they say about themselves, and nothing that a lead may have changed meanwhile."""
    member.save(update_fields=["dialect", "wants_credit", "locale"])


def record_consent(member: Membership, text: str) -> None:
    Membership.objects.filter(pk=member.pk, consented_at=None).update(
        consented_at=timezone.now(), consent_text=text
    )
