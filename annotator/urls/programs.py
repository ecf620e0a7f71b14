from django.urls import include, path

from annotator.api import root
from annotator.views import health

urlpatterns = [
    path("health/", health.health, name="health"),
    path("api/", include(root.routes())),
]
