"""Reviewers and leads, who have accounts; and what a lead can do about anyone's place or work."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotator.models import AccountInvitation, Membership
from annotator.services.access import invitations
from annotator.services.annotations import ledger
from annotator.services.common import audit_log, locks, tokens
from annotator.services.training import schedule
from bootstrapping.errors import InputError

Role = Membership.Role

INVITATION_LIFE = timedelta(days=7)


@transaction.atomic
def invite(lead: Membership, name: str, role: str) -> tuple[Membership, str]:
    if role == Role.INFORMANT:
        member, token = invitations.invite(lead.project, name)
    else:
        member = lead.project.members.create(name=name, role=role)
        token = _invite_to_account(lead, member)
    audit_log.note(lead, f"Invited {{}} as {role}", about=member)
    return member, token


@transaction.atomic
def reissue(lead: Membership, member: Membership) -> str:
    """For someone without an account. Their earlier link stops working."""
    audit_log.note(lead, "Made a new link for {}", about=member)
    if member.role == Role.INFORMANT:
        return invitations.reissue(member)
    Membership.objects.filter(pk=member.pk).update(revoked_at=None)
    return _invite_to_account(lead, member)


def invited_by(token: str) -> Membership | None:
    return Membership.objects.filter(
        account_invitation__token_hash=tokens.hashed(token),
        account_invitation__expires_at__gt=timezone.now(),
    ).first()


@transaction.atomic
def accept(token: str, get_user: Callable[[], User]) -> Membership:
    member = invited_by(token)
    if member is None or not AccountInvitation.objects.filter(member=member).delete()[0]:
        raise InputError("This invitation has just been used or withdrawn.")
    member.user = get_user()
    if member.project.members.filter(user=member.user).exists():
        raise InputError("This account already has a place here. Pass the link on, or sign out.")
    member.save(update_fields=["user"])
    audit_log.note(member, f"Joined as {member.role}")
    return member


@transaction.atomic
def revoke(lead: Membership, member: Membership) -> None:
    _check_authority(lead, member)
    invitations.revoke(member)
    AccountInvitation.objects.filter(member=member).delete()
    audit_log.note(lead, "Revoked the access of {}", about=member)


@transaction.atomic
def set_role(lead: Membership, member: Membership, role: str) -> None:
    """For someone with an account. It also lets them back in, if their access was revoked."""
    _check_authority(lead, member)
    member.role, member.revoked_at = role, None
    # Saving, unlike an update, ends the tokens and invitations of someone who no longer leads.
    member.save(update_fields=["role", "revoked_at"])
    audit_log.note(lead, f"Made {{}} a {role}", about=member)


def set_aside(lead: Membership, member: Membership) -> None:
    _count_work(lead, member, counts=False)


def restore_work(lead: Membership, member: Membership) -> None:
    _count_work(lead, member, counts=True)


def _count_work(lead: Membership, member: Membership, *, counts: bool) -> None:
    row = Membership.objects.filter(pk=member.pk, set_aside_at__isnull=not counts)
    with locks.project_lock(member.project_id):
        if row.update(set_aside_at=None if counts else timezone.now()):
            text = "Restored the work of {}" if counts else "Set aside the work of {}"
            audit_log.note(lead, text, about=member)
    # Even where the mark was there already, so that asking again finishes an interrupted request.
    ledger.reconsider(member)
    schedule.after_new_inputs(lead.project)


def _invite_to_account(lead: Membership, member: Membership) -> str:
    # In turn, so that a lead who is being revoked at this moment leaves no live invitation.
    _check_authority(lead, member)
    token = tokens.new()
    terms = {"token_hash": tokens.hashed(token), "expires_at": timezone.now() + INVITATION_LIFE}
    AccountInvitation.objects.update_or_create(member=member, defaults={**terms, "maker": lead})
    return token


def _check_authority(lead: Membership, member: Membership) -> None:
    """A project always keeps a lead, even when two of them remove each other at once."""
    project = locks.project(lead.project_id)
    still_leads = project.members.filter(pk=lead.pk, role=Role.LEAD, revoked_at=None).exists()
    if not still_leads:
        raise InputError("Nothing was changed: you no longer lead this project.")
    if member == lead:
        raise InputError("Only another lead can change your own place in the project.")
