from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from annotator.services.common import disk
from annotator.services.jobs import workers


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """200 while answers can be stored, which takes the database, room on its disk and no worker."""
    worker = "unknown"
    try:
        worker = workers.status()
        disk.probe()
    except (Error, OSError) as error:
        state = "full" if disk.is_full(error) else "absent"
        return JsonResponse({"database": state, "worker": worker}, status=503)
    return JsonResponse({"database": "ready", "worker": worker})
