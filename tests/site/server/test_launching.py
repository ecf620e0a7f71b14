"""Listening, following the site, and reaching the broker, on machines unlike ours."""

import os
import runpy
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from annotator.server import network, supervisor
from bootstrapping import InputError
from tests.support.local_services import Process, free_port, wait_for
from tests.support.programs import require

CHILD = """
import os, pathlib, signal, sys
from annotator.server import supervisor
signal.signal(signal.SIGTERM, lambda *_: sys.exit(pathlib.Path("ended well").touch()))
supervisor.follow_supervisor()
pathlib.Path("pid").write_text(str(os.getpid()))
signal.pause()
"""


def test_a_child_behind_a_launcher_is_known_by_its_own_id_and_ends_well(tmp_path, monkeypatch):
    """As in a Windows venv, whose python.exe starts the real one."""
    (launcher := tmp_path / "python").write_text(
        f"#!/bin/sh\ncd {tmp_path}\n{sys.executable} child.py\nexit $?\n"
    )
    launcher.chmod(0o755)
    (tmp_path / "child.py").write_text(CHILD)
    (pid := tmp_path / "pid").touch()
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setattr(supervisor, "GRACE_SECONDS", 60)
    ends = []
    with supervisor.supervised([supervisor.Child("worker", after_end=lambda *a: ends.append(a))]):
        wait_for(pid.read_text)
    assert ends == [(int(pid.read_text()), False)]
    assert (tmp_path / "ended well").exists()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
@pytest.mark.parametrize("count", [1, 2])
def test_every_interface_of_ipv6_takes_ipv4_too(count):
    listeners = network.listen("::", 0, count)
    for host in ("127.0.0.1", "::1"):
        with socket.create_connection((host, listeners[0].getsockname()[1])) as client:
            assert client.getpeername()[0] == host
    for listener in listeners:
        listener.close()


def test_links_are_to_addresses_that_are_listened_on():
    interfaces = [("lo", "127.0.0.1"), ("wlan0", "fe80::1"), ("wlan0", "fd00::2")]
    assert network.reachable_hosts("::", interfaces) == ["[fd00::2]", "127.0.0.1"]
    assert network.reachable_hosts("0.0.0.0", interfaces) == ["127.0.0.1"]
    assert network.reachable_hosts("::", [*interfaces, ("eth0", "10.0.0.8")])[0] == "10.0.0.8"


def test_a_second_site_does_not_get_a_share_of_the_first_ones_port():
    first, other = network.listen("127.0.0.1", 0, 2)
    with first, other, pytest.raises(InputError, match="Choose another"):
        network.listen(*first.getsockname(), 2)


def broker(monkeypatch, **variables):
    """A connection that the real settings describe."""
    for name, value in {"REDIS_URL": "", **variables}.items():
        monkeypatch.setenv(name, str(value))
    settings = runpy.run_path(str(Path(__file__).parents[3] / "annotator/settings/services.py"))
    app = Celery(set_as_current=False)
    app.config_from_object(settings, namespace="CELERY")
    return app.connection_for_write()


@pytest.mark.parametrize("name", ["a;b", "a?b", "a%25b", "a b#@+é"])
def test_the_broker_lies_in_the_data_folder_whatever_its_name(tmp_path, monkeypatch, name):
    (data := tmp_path / name).mkdir()
    with broker(monkeypatch, ONOMA_DATA=data) as connection, connection.SimpleQueue("q") as queue:
        queue.put("hello")
        assert queue.get_nowait().payload == "hello"
    assert [path.relative_to(tmp_path) for path in tmp_path.rglob("*.sqlite3")] == [
        Path(name, "broker.sqlite3")
    ]
    assert os.listdir(tmp_path) == [name]


@pytest.fixture(scope="module")
def secure_redis():
    """Its certificate is its own authority, and names 127.0.0.1 alone."""
    with tempfile.TemporaryDirectory() as folder:
        key, certificate, port = Path(folder, "key"), Path(folder, "certificate"), free_port()
        request = (
            "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        command = [require("openssl"), *request.split(), "-keyout", key, "-out", certificate]
        subprocess.run(command, check=True, capture_output=True)
        options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no".split()
        files = ["--tls-cert-file", certificate, "--tls-key-file", key, "--dir", folder]
        server = Process([require("redis-server"), *options, *files], Path(folder, "log"))
        server.start()
        try:
            wait_for(lambda: "Ready to accept" in server.log.read_text())
            yield port, certificate
        finally:
            server.stop()


def test_redis_over_tls_must_have_a_trusted_certificate_in_its_own_name(secure_redis, monkeypatch):
    port, certificate = secure_redis

    def connect(url):
        with broker(monkeypatch, REDIS_URL=url) as connection:
            return connection.ensure_connection(max_retries=0).connected

    assert connect(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}")
    for url in (
        f"rediss://127.0.0.1:{port}/0",
        f"REDISS://127.0.0.1:{port}/0",
        f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}",
    ):
        with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
            connect(url)
