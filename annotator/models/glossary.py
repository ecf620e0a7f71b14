from django.db import models


class GlossaryEntry(models.Model):
    project = models.ForeignKey("Project", models.CASCADE, related_name="glossary")
