from typing import Any

from django.db import migrations, models


def carry_over(apps: Any, _: object) -> None:
    runs = apps.get_model("annotator", "Run").objects
    runs.filter(is_scored_on_borrowed=True).update(scored_on="borrowed")


class Migration(migrations.Migration):
    dependencies = [("annotator", "0006_random_key")]

    operations = [
        migrations.AddField(
            model_name="run",
            name="is_unlike_words",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="scored_on",
            field=models.CharField(
                choices=[
                    ("given", "collected names"),
                    ("local", "collected local names"),
                    ("foreign", "well-known foreign places"),
                    ("borrowed", "names of a related language"),
                ],
                default="given",
                max_length=10,
            ),
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
        migrations.RemoveField(model_name="run", name="is_scored_on_borrowed"),
    ]
