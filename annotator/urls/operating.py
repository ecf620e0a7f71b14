from django.urls import path

from annotator.views import health

urlpatterns = [path("health/", health.health, name="health")]
