"""Who may call, how often and with how much."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from annotator.api.errors import Refusal
from annotator.models import ApiToken, Project
from annotator.services.access import api_tokens

MAX_BATCH = 1000
MAX_BODY_BYTES = 2_000_000


class ApiRequest(HttpRequest):
    auth: ApiToken


class ProjectToken(HttpBearer):
    """The only way in: a browser's session counts for nothing here."""

    def __init__(self, max_bytes: int = MAX_BODY_BYTES, body: str = "JSON") -> None:
        super().__init__()
        self.max_bytes, self.body = max_bytes, body

    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        found = api_tokens.find(token.strip())
        if found is None:
            return None
        if wait := api_tokens.count_use(found):
            limit = api_tokens.REQUESTS_A_MINUTE
            message = f"A token may make {limit} requests a minute. Try again in {wait} s."
            raise Refusal(429, message, {"Retry-After": str(wait)})
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > self.max_bytes:
            raise Refusal(
                413, f"A request may hold {self.max_bytes:,} bytes. Send smaller batches."
            )
        if request.content_type == "multipart/form-data":
            raise Refusal(400, f"Send {self.body} as the body, not a form.")
        return found


def project_of(request: ApiRequest) -> Project:
    return request.auth.maker.project


def require_writer(request: ApiRequest) -> None:
    if not request.auth.can_write:
        raise Refusal(403, "This token only reads. A lead can make one that also writes.")
