import uuid
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection

    def rows(name: str) -> Any:
        return apps.get_model("annotator", name).objects.using(connection.alias)

    # Gold marks were lines of the log, and are now entries, like types. Neither holds a spelling.
    rows("Entry").filter(verdict="classified").update(native="", english="")
    rows("Entry").bulk_create(
        rows("Entry").model(
            project_id=event.project_id,
            author_id=event.author_id,
            pair_id=event.pair_id,
            created_at=event.created_at,
            act=uuid.uuid4(),
            verdict="classified",
            is_ruling=True,
            is_gold=event.text == "Marked as gold",
        )
        for event in rows("Event").exclude(pair=None).order_by("pk")
    )
    gold = rows("Pair").filter(is_gold=True)
    gold.exclude(state__in=["typed", "checked", "bulk"]).update(is_gold=False)

    for swap in rows("Swap").all():
        swap.entries.set(rows("Respelling").filter(swap=swap).values_list("entry", flat=True))

    # The log says who made each link.
    for invitation in rows("AccountInvitation").select_related("member"):
        made = models.Q(text__startswith="Invited") | models.Q(text__startswith="Made a new link")
        event = rows("Event").filter(made, about=invitation.member).order_by("pk").last()
        invitation.maker = event.author if event else invitation.member
        if invitation.maker.role != "lead" or invitation.maker.revoked_at:
            invitation.expires_at = django.utils.timezone.now()
        invitation.save()

    # PostgreSQL alters no table that has checks pending.
    connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0002_leading"),
    ]

    operations = [
        migrations.AddField(
            model_name="accountinvitation",
            name="maker",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotator.membership",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="follows",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotator.entry",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_gold",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="swap",
            name="entries",
            field=models.ManyToManyField(related_name="swaps", to="annotator.entry"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("is_ruling", True)),
                fields=["project", "act", "id"],
                name="rulings",
            ),
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="accountinvitation",
            name="maker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotator.membership",
            ),
        ),
    ]
