"""`onoma serve`: migrate, then run the site and a worker until told to stop."""

import contextlib
import os
import signal
import socket
import sys
from pathlib import Path

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from annotator import environment
from annotator.server import network, scrubber, startup, supervisor

# More only compete for the interpreter with the one that holds the write lock.
THREADS = 3
# Else glibc gives each of a worker's threads a heap of its own, and none of them shrinks.
FEW_HEAPS = {"MALLOC_ARENA_MAX": "2"}
LISTENER_VARIABLE = "ONOMA_LISTENER"
# A thread waits this long for the interpreter after each query, perhaps with the write lock held.
SWITCH_SECONDS = 0.00025


def serve(
    host: str,
    port: int,
    data: Path | None,
    public_url: str | None,
    *,
    processes: int,
    with_worker: bool,
) -> None:
    if inherited := os.environ.get(LISTENER_VARIABLE):
        return _serve_beside(socket.socket(fileno=int(inherited)))
    if public_url:
        os.environ["ONOMA_PUBLIC_URL"] = public_url
    # Only POSIX can hand a socket down.
    listener, *others = network.listen(host, port, processes if os.name == "posix" else 1)
    bound, port = listener.getsockname()[:2]
    address = _settle_address(bound if bound in network.EVERY_INTERFACE else host, port)
    with startup.set_up(data):
        startup.migrate()
        _share_secret()
        announcement = _announcement(address)

    children = [supervisor.Child("worker", FEW_HEAPS, after_end=_retire)] if with_worker else []
    numbers = [other.detach() for other in others]
    children += [supervisor.Child("serve", {LISTENER_VARIABLE: str(n)}, [n]) for n in numbers]
    with scrubber.watching():
        _run(listener, children, announcement)


def _serve_beside(listener: socket.socket) -> None:
    """A further web process, on the first one's port and with its settings."""
    supervisor.follow_supervisor()
    with startup.set_up(None):
        _share_secret()
    _run(listener, [], "")


def _run(listener: socket.socket, children: list[supervisor.Child], announcement: str) -> None:
    connection.close()
    sys.setswitchinterval(SWITCH_SECONDS)
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        ident="Onoma",
        # A browser keeps up to six open, and waitress stops accepting at its limit.
        connection_limit=1000,
        asyncore_use_poll=True,
        # Replies are in memory already. Spilling one to a full disk would cut an export short.
        outbuf_overflow=sys.maxsize,
        # Room above the upload limit, so that a file just past it gets our own message.
        max_request_body_size=2 * settings.MAX_UPLOAD_BYTES,
    )
    # Set even for SIGINT, which a shell ignores on behalf of the commands that it backgrounds.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), supervisor.supervised(children):
        print(announcement, end="", flush=True)
        server.run()


def _retire(pid: int, crashed: bool) -> None:
    from annotator.services.jobs import workers

    workers.retire(workers.name_of(pid), crashed=crashed)


def _settle_address(host: str, port: int) -> str:
    """Tell the settings how the site is reached, and return the address for links."""
    hosts = network.reachable_hosts(host, network.interfaces())
    direct = f"http://{hosts[0]}:{port}"
    if not network.is_loopback(hosts[0]):
        # A lead may browse at localhost, but their invitations must work on a phone.
        os.environ["ONOMA_PUBLIC_URL"] = environment.public_url() or direct
        hosts += [socket.gethostname(), f"{socket.gethostname()}.local"]
    os.environ["ONOMA_ALLOWED_HOSTS"] = ",".join([os.getenv("ONOMA_ALLOWED_HOSTS", ""), *hosts])
    return environment.public_url() or direct


def _share_secret() -> None:
    """Web processes on different machines must sign sessions alike, so the first one's key wins."""
    from annotator.models import Secret

    if connection.vendor == "postgresql" and not os.environ.get("ONOMA_SECRET_KEY"):
        shared, _ = Secret.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
        settings.SECRET_KEY = shared.key


def _announcement(address: str) -> str:
    from annotator.services.access import accounts

    lines = [f"Onoma is running at {address}/", f"It uses the database {startup.whereabouts()}"]
    if token := accounts.issue_first_run_token():
        link = address + reverse("first-run", args=[token])
        lines += ["", "Open this one-time link to create the first lead:", f"  {link}", ""]
    return "\n".join([*lines, "Press Ctrl-C to stop.", ""])
