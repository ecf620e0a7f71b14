"""Starting and ending the borrowing of another project's pairs."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from annotator.models import Loan, Membership, Project
from annotator.services.common import audit_log
from annotator.services.datasets import borrowed
from annotator.services.training import schedule
from bootstrapping.errors import InputError


def on_offer(lead: Membership) -> QuerySet[Project]:
    return Project.objects.filter(pk__in=_lenders(lead).values("project")).order_by("name")


@transaction.atomic
def start(lead: Membership, source_id: int) -> None:
    lender = _lenders(lead).filter(project=source_id).first()
    if lender is None:
        raise InputError("You can borrow once from each project that you lead in the same script.")
    Loan.objects.get_or_create(project=lead.project, lender=lender)
    audit_log.note(lead, f"Borrowed the pairs of {lender.project.name}")
    audit_log.note(lender, f"Lent the pairs to {lead.project.name}")
    schedule.retrain(lead.project)


@transaction.atomic
def stop(lead: Membership, source: Project) -> None:
    lead.project.loans.filter(lender__project=source).delete()
    audit_log.note(lead, f"Stopped borrowing the pairs of {source.name}")
    schedule.retrain(lead.project)


@receiver(post_save, sender=Membership)
def _end_with_the_lead(instance: Membership, created: bool, **_: object) -> None:
    """For good, so that a lead who comes back does not bring old loans with them."""
    is_lead = instance.role == Membership.Role.LEAD and not instance.revoked_at
    if instance.user_id and not created and not is_lead:
        for loan in Loan.objects.filter(lender=instance):
            loan.delete()
            text = f"Stopped borrowing: the lender no longer leads {instance.project.name}"
            audit_log.note_unsigned(loan.project, text)
            schedule.retrain(loan.project)


def _lenders(lead: Membership) -> QuerySet[Membership]:
    """The same person as the lead of each project that could be borrowed from, and is not."""
    own = borrowed.possible_lenders(lead.project).filter(user=lead.user_id)
    return own.exclude(project__in=borrowed.sources(lead.project))
