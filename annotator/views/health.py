from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from annotator.services import workers


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """200 while answers can be served, which takes the database and no worker."""
    try:
        return JsonResponse({"database": "ready", "worker": workers.status()})
    except Error:
        return JsonResponse({"database": "absent", "worker": "unknown"}, status=503)
