from django.db import models


class ReverseModel(models.Model):
    project = models.ForeignKey("Project", models.CASCADE, related_name="reverse_models")
