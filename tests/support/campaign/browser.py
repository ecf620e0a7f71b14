"""Just enough of a browser: cookies, forms and a connection that stays open."""

import http.client
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from http.cookies import SimpleCookie
from itertools import cycle
from urllib.parse import urlencode

# The status of a request that got no reply.
NO_REPLY = 0


@dataclass(frozen=True)
class Reply:
    status: int
    seconds: float
    text: str = ""
    location: str = ""


class Browser:
    """When a site does not answer, the next request goes to another, as behind a proxy."""

    def __init__(self, ports: Sequence[int]) -> None:
        self._ports = cycle(ports)
        self._cookies = SimpleCookie()
        self._connection = self._connect()

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Reply:
        return self.send("GET", path, None, headers)

    def post(
        self, path: str, fields: Mapping[str, str], headers: Mapping[str, str] | None = None
    ) -> Reply:
        form = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        return self.send("POST", path, urlencode(fields).encode(), form)

    def send(
        self, method: str, path: str, body: bytes | None, headers: Mapping[str, str] | None
    ) -> Reply:
        cookies = {name: cookie.value for name, cookie in self._cookies.items()}
        usual = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies.get("onoma_csrf", ""),
        }
        started = time.perf_counter()
        try:
            self._connection.request(method, path, body, {**usual, **(headers or {})})
            response = self._connection.getresponse()
            text = response.read().decode(errors="replace")
        except (OSError, http.client.HTTPException):
            self.close()
            self._connection = self._connect()
            return Reply(NO_REPLY, time.perf_counter() - started)
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        location = response.getheader("Location", "")
        return Reply(response.status, time.perf_counter() - started, text, location)

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", next(self._ports), timeout=120)
