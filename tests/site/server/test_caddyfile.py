"""The real Caddy, with our Caddyfile, in front of a stand-in for the site."""

import json
import os
import socket
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.campaign.browser import Browser
from tests.support.local_services import Process, free_port, wait_for
from tests.support.programs import require


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(204)
        self.end_headers()

    def do_POST(self):
        self.server.has_post.set()
        self.rfile.read()


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.has_post = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def caddy(folder, *sites, is_patient):
    """Without patience, a request that would have been stalled fails."""
    program, port = require("caddy"), free_port()
    variables = os.environ | {
        "ONOMA_DOMAIN": f"http://127.0.0.1:{port}",
        "ONOMA_SITES": " ".join(f"127.0.0.1:{each}" for each in sites),
        "XDG_CONFIG_HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
    }
    adapt = [program, "adapt", "--config", Path(__file__).parents[3] / "Caddyfile"]
    config = json.loads(
        subprocess.check_output(adapt, env=variables),
        object_hook=lambda part: (
            part if is_patient else part | dict.fromkeys({"try_duration"} & {*part}, 0)
        ),
    )
    config["admin"] = {"disabled": True}
    config["apps"]["http"]["servers"]["srv0"]["listen"] = [f"127.0.0.1:{port}"]
    (file := folder / "caddy.json").write_text(json.dumps(config))
    process = Process([program, "run", "--config", file], folder / "log", variables)
    process.start()
    try:
        wait_for(lambda: Browser([port]).get("/").status)
        yield port
    finally:
        process.kill()


# Whether Caddy blames the site for the first depends on its release.
@pytest.mark.parametrize("ending", [b"", b"garbled\r\n"], ids=["cut off", "garbled"])
def test_a_broken_post_holds_up_nobody_else(tmp_path, site, ending):
    with caddy(tmp_path, site.server_port, is_patient=False) as port:
        with socket.create_connection(("127.0.0.1", port)) as phone:
            head = (
                f"POST / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nTransfer-Encoding: chunked\r\n\r\n"
            )
            phone.sendall(head.encode() + b"4\r\nAram\r\n")
            assert site.has_post.wait(30)
            phone.sendall(ending) if ending else phone.shutdown(socket.SHUT_WR)
            phone.recv(1)
        assert Browser([port]).get("/").status == 204


def test_a_site_that_is_down_is_passed_over(tmp_path, site):
    with caddy(tmp_path, free_port(), site.server_port, is_patient=True) as port:
        assert {Browser([port]).get("/").status for _ in range(4)} == {204}
