"""The English text page while its model is downloaded, from a stand-in for the Hub."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from annotator.services.text import recogniser
from bootstrapping.tagging import recognisers
from tests.site.api.test_api import Program, failure
from tests.site.inference.test_reverse import both  # noqa: F401
from tests.support.cast import HTMX
from tests.support.english_tagger import tagger

TEXT = "Aram met Anna"
pytestmark = pytest.mark.usefixtures("both")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        """It hangs for as long as the test likes, and then drops the connection."""
        self.server.is_asked.set()
        self.server.gives_up.wait(120)

    do_GET = do_HEAD


@pytest.fixture
def hub(tmp_path, monkeypatch):
    from huggingface_hub import constants
    from huggingface_hub.utils import _http

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.is_asked, server.gives_up = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(_http, "time", type("Hasty", (), vars(time) | {"sleep": id}))
        monkeypatch.setattr(recogniser, "_loadings", {})
        monkeypatch.setenv("ONOMA_RECOGNISER", "onoma-tests/recogniser")
        yield server
        server.gives_up.set()
        for loading in recogniser._loadings.values():
            loading.join()
        server.shutdown()


def test_a_download_that_hangs_and_then_fails_is_told_of_and_tried_again(lead, hub, monkeypatch):
    def poll():
        return lead.client.post(lead.url("sentences"), {"text": TEXT}, headers=HTMX).text

    monkeypatch.setattr(recogniser, "PATIENCE_SECONDS", None)  # Any waiting would be for ever.
    assert "is being downloaded" in lead.get("sentences").text
    assert hub.is_asked.wait(120)
    page = lead.post("sentences", text=TEXT).text
    assert ("is being downloaded" in page, "hx-post" in page) == (True, True)
    assert failure(Program(lead).post("sentences", texts=[TEXT])) == (409, "not_possible")

    hub.gives_up.set()
    (failed := recogniser.for_english()).join()
    page = poll()
    assert ("could not be downloaded" in page, "hx-post" in page) == (True, False)

    monkeypatch.setattr(recognisers, "load_recogniser", lambda *_: tagger())
    failed.retry_at = 0
    recogniser.for_english().join()
    assert "2 names found" in poll()
