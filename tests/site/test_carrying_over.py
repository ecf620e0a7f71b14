"""What release 0.1.0 stored in other ways than today, and its recorded site has none of."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.utils import timezone

from annotator import migrations
from annotator.models import AccountInvitation, Membership
from tests.support.cast import as_tsv


def test_gold_marks_swaps_and_invitations_are_carried_over(lead):
    project, former = lead.project, lead.recruit("former", "lead")
    lead.upload("pairs", as_tsv([("Բակ", "Pag"), ("Անի", "Ani")]))
    lead.post("swaps", rules="բ = պ", side="native")
    swap, pair = project.swaps.get(), project.pairs.get(english="Ani")
    swap.entries.clear()
    project.events.create(author=lead.member, text="Marked as gold", pair=pair)
    for maker in (lead, former):
        maker.post("people", name=f"Guest of {maker.member.name}", role="lead")
    Membership.objects.filter(pk=former.member.pk).update(revoked_at=timezone.now())

    [migration] = Path(migrations.__file__).parent.glob("*_reviewing.py")
    carry_over = import_module(f"annotator.migrations.{migration.stem}").carry_over
    carry_over(apps, SimpleNamespace(connection=connection))

    lead.post("classify", selected=pair.pk, name_type="person")
    lead.post("reverse-swap", swap.pk)
    assert lead.marks() == {("Անի", "Ani"): ("person", "yes")}
    assert lead.export("pairs") == [["Անի", "Ani"], ["Բակ", "Pag"]]
    assert [each.has_expired for each in AccountInvitation.objects.order_by("pk")] == [False, True]
