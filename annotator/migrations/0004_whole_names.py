from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0003_reviewing"),
    ]

    operations = [
        migrations.AddField(
            model_name="pair",
            name="revision",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="pair",
            index=models.Index(
                fields=["project", "revision"], name="annotator_p_project_d31f7f_idx"
            ),
        ),
        # Projects that exist have keys of the first rules, which the site then makes again.
        migrations.AddField(
            model_name="project",
            name="key_rules",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="project",
            name="key_rules",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
