from django.db import models


class MiningPart(models.Model):
    job = models.ForeignKey("Job", models.CASCADE, related_name="parts")
