"""`onoma serve` and `onoma worker` as real processes."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
import redis

from annotator.server import network
from tests.support import services
from tests.support.local_services import children_of
from tests.support.server import (
    PASSWORD,
    TRAINING_SECONDS,
    Server,
    clean_environment,
    run,
    wait_for,
)

ACCOUNT = {"username": "lead", "password1": PASSWORD, "password2": PASSWORD}


def submit(opener, page_url, action_url, fields=None, **headers):
    page = opener.open(page_url)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.read().decode())[1]
    body = urlencode({"csrfmiddlewaretoken": token, **(fields or {})}).encode()
    return opener.open(Request(action_url, body, headers))


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_the_demo_is_mined_over_redis_and_ctrl_c_stops_all(start_server):
    redis_url = services.new_redis().url
    server = start_server("--processes", 2, REDIS_URL=redis_url)
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    submit(opener, server.first_run_link, server.first_run_link, ACCOUNT)
    submit(opener, server.url, f"{server.url}/projects/demo/")

    unfinished = "select 1 from annotator_job where state in ('queued', 'running')"
    wait_for(lambda: not server.query(unfinished), TRAINING_SECONDS)
    assert set(server.query("select kind, state from annotator_job")) == {
        ("quick", "done"),
        ("bootstrap", "done"),
        ("fill", "done"),
    }
    assert server.query("select count(*) from annotator_proposal where is_mined")[0][0] > 20
    assert redis.Redis.from_url(redis_url).info("commandstats")["cmdstat_lpush"]["calls"] >= 2
    assert not (server.data / "broker.sqlite3").exists()

    [(worker,)] = server.query("select name from annotator_worker")
    children = children_of(server.process.pid)
    assert len(children) == 2
    assert int(worker.rpartition(":")[2]) in children
    assert server.stop() == 0
    assert "Warning" not in server.output
    assert not any(map(is_running, children))
    assert not server.query("select 1 from annotator_worker")


def test_forms_work_behind_an_https_proxy_given_only_the_public_address(start_server):
    public = "https://names.example.org"
    server = start_server("--no-worker", "--public-url", public)
    assert server.first_run_link.startswith(public)

    # As a proxy would, forward over plain HTTP what the browser sent over HTTPS.
    cookies = CookieJar(DefaultCookiePolicy(secure_protocols=("http",)))
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
    link = server.first_run_link.replace(public, server.url)
    response = submit(opener, link, link, ACCOUNT, Origin=public)
    assert "Open the demo project" in response.read().decode()
    assert {cookie.name for cookie in cookies if cookie.secure} >= {"onoma_session", "onoma_csrf"}

    server.stop()
    assert "first-run" not in start_server("--no-worker").output
    assert (server.data / "secret-key").stat().st_mode & 0o077 == 0


def test_a_connection_made_while_the_site_starts_is_answered(tmp_path):
    server = Server(tmp_path, ["--no-worker", "--processes", 2])

    def connect():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", server.port), timeout=120)

    try:
        with wait_for(connect, 60) as early:
            early.sendall(b"GET /health/ HTTP/1.0\r\nHost: localhost\r\n\r\n")
            assert b"200 OK" in early.recv(100)
        server.wait_until_up()
    finally:
        server.stop()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert result.returncode == 1
    assert "Choose another --host or --port" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_malformed_public_address_is_refused(tmp_path):
    result = run("serve", "--port", 0, "--data", tmp_path, "--public-url", "names.example.org")
    assert result.returncode == 1
    assert "must look like https://" in result.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://onoma:hunter2@127.0.0.1/onoma"),
        ("DATABASE_URL", "postgresql://onoma:hunter2/@127.0.0.1:port"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("ONOMA_SECRET_KEY", "hunter2"),
        ("ONOMA_ALLOWED_HOSTS", "https://names.example.org"),
        ("ONOMA_DEBUG", "1"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, name, value):
    variables = clean_environment(**{name: value}, ONOMA_PUBLIC_URL="https://names.example.org")
    result = run("serve", "--port", 0, "--data", tmp_path, env=variables)
    [line] = result.stderr.splitlines()
    assert (result.returncode, name in line, "hunter2" in line) == (1, True, False)


def test_a_database_that_is_missing_or_not_in_unicode_is_named(tmp_path):
    server = services.postgresql()
    for url, cause in [(server.url("absent"), "absent"), (server.new_database("LATIN1"), "UTF8")]:
        result = run("worker", "--data", tmp_path, env=clean_environment(DATABASE_URL=url))
        [line] = result.stderr.splitlines()
        assert "DATABASE_URL" in line
        assert cause in line


def test_sites_that_start_together_and_share_no_disk_share_their_sessions(tmp_path):
    variables, sites = {"DATABASE_URL": services.postgresql().new_database()}, []
    try:
        for name in ("one", "two"):
            (tmp_path / name).mkdir()
            sites.append(Server(tmp_path / name, ["--no-worker"], variables))
        for site in sites:
            site.wait_until_up()
        opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        # Each start makes a new link in place of the last.
        for site in sites:
            with suppress(HTTPError, TypeError):
                submit(opener, site.first_run_link, site.first_run_link, ACCOUNT)
        for site in sites:
            assert "Open the demo project" in opener.open(site.url).read().decode()
    finally:
        for site in sites:
            site.stop()


def test_a_worker_without_a_database_says_what_to_do(tmp_path):
    result = run("worker", "--data", tmp_path)
    assert result.returncode == 1
    assert "Run `onoma serve`" in result.stderr


def test_the_command_line_starts_without_django():
    check = "import sys, annotator.cli; assert not {'django', 'celery'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_links_carry_the_address_that_a_phone_can_reach():
    interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.8")]
    assert network.reachable_hosts("0.0.0.0", interfaces)[0] == "10.0.0.8"
    assert network.reachable_hosts("127.0.0.1", interfaces) == ["127.0.0.1"]
