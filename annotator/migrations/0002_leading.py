from collections.abc import Callable
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

LEARNT = ("pairs", "vocabulary", "english", "prompts")
OWN_NAMES_TO_SCORE = 20
RESTORED = "Restored the model of run {}"


def fill_in(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        # Not the default database, when an older backup is being restored.
        return apps.get_model("annotator", model).objects.using(editor.connection.alias)

    for member in rows("Membership").exclude(token_hash=""):
        rows("IssuedLink").create(project_id=member.project_id, token_hash=member.token_hash)
    for project in rows("Project").values_list("pk", flat=True):
        inputs = _inputs(rows, project)
        has_borrowed = rows("LoanRecord").filter(project=project).exists()
        runs = rows("Run").filter(project=project).exclude(published_at=None)
        listed = runs.order_by("published_at", "pk").values_list("pk", "names", "file")
        renumbered = {}
        for number, (pk, names, file) in enumerate(list(listed), 1):
            runs.filter(pk=pk).update(
                number=number,
                inputs=inputs if file else [],
                is_scored_on_borrowed=has_borrowed and names < OWN_NAMES_TO_SCORE,
            )
            renumbered[RESTORED.format(pk)] = RESTORED.format(number)
        for event in list(rows("Event").filter(project=project, text__in=renumbered)):
            event.text = renumbered[event.text]
            event.save(update_fields=["text"])


def _inputs(rows: Callable[[str], Any], project: int) -> list[str]:
    """What a model learnt from was not recorded, so it is taken to be all that is there now."""
    loans = rows("Loan").filter(
        project=project,
        lender__role="lead",
        lender__revoked_at=None,
        lender__project__script=models.F("project__script"),
    )
    lenders = set(loans.values_list("lender__project", flat=True))
    uploads = (
        rows("Upload")
        .exclude(confirmed_at=None)
        .filter(
            models.Q(project=project, kind__in=LEARNT) | models.Q(project__in=lenders, kind="pairs")
        )
    )
    said = rows("Entry").filter(project__in=[project, *lenders], author__set_aside_at=None)
    people = said.exclude(native="").values_list("author", flat=True).distinct()
    return [
        *(f"project {pk}" for pk in lenders),
        *(f"upload {pk}" for pk in uploads.values_list("pk", flat=True)),
        *(f"member {pk}" for pk in people),
    ]


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="IssuedLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="job",
            name="one_running_and_one_waiting",
        ),
        migrations.AddField(
            model_name="job",
            name="is_brief",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="inputs",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="run",
            name="is_scored_on_borrowed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="number",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="removed_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotator.membership",
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("import", "Importing pairs"),
                    ("remove", "Removing pairs"),
                    ("quick", "Quick training"),
                    ("index", "Indexing the titles"),
                    ("bootstrap", "Training and mining"),
                    ("rank", "Finding names"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")),
                fields=("project", "kind"),
                name="one_running",
            ),
        ),
        migrations.AddField(
            model_name="issuedlink",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="issued_links",
                to="annotator.project",
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
