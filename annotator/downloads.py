"""The reply that hands over a file, for the pages and the API alike."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from annotator.services.exports.export_files import Download


def attachment(download: Download) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=download.filename)
    headers = {"Content-Disposition": disposition}
    return HttpResponse(download.data, download.content_type, headers=headers)
