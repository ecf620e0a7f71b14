import uuid
from typing import Any

import django.utils.timezone
from django.db import migrations, models


def note_earlier_erasures(apps: Any, schema_editor: Any) -> None:
    """Their bytes may still be in the files. A record with no subject has those written again."""
    database = schema_editor.connection.alias
    events = apps.get_model("annotator", "Event").objects.using(database)
    if events.filter(text__regex="^(Erased the name of|.* withdrew)").exists():
        apps.get_model("annotator", "Erasure").objects.using(database).create(
            kind="name", subject_id=0, subject_created_at=django.utils.timezone.now()
        )


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0004_whole_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Erasure",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("name", "Name"), ("answers", "Answers"), ("project", "Project")],
                        max_length=10,
                    ),
                ),
                ("subject_id", models.BigIntegerField()),
                ("subject_created_at", models.DateTimeField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_compacted", models.BooleanField(default=False)),
            ],
        ),
        migrations.RunPython(note_earlier_erasures, migrations.RunPython.noop),
    ]
