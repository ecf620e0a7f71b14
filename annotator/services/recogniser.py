"""The one recogniser of this server, which ONOMA_RECOGNISER names. No request can choose it."""

from __future__ import annotations

import logging
import os
import threading
import time
from typing import TYPE_CHECKING

from bootstrapping.errors import InputError

if TYPE_CHECKING:
    from bootstrapping.sentences import Recogniser

logger = logging.getLogger(__name__)

# Enough to read a model from the disk. A download goes on after the request has given up.
PATIENCE_SECONDS = 10
RETRY_SECONDS = 60


class Loading(threading.Thread):
    def __init__(self, source: str) -> None:
        super().__init__(name="recogniser", daemon=True)
        self.source = source
        self.recogniser: Recogniser | None = None
        self.problem = "The recogniser is still being loaded. Please try again in a minute."
        self.retry_at = float("inf")

    def run(self) -> None:
        from bootstrapping.sentences import recognisers

        try:
            self.recogniser = recognisers.load_recogniser(self.source)
            return
        except recognisers.NoRecogniser as error:
            self.problem = f"{error} Whoever runs this server names it in ONOMA_RECOGNISER."
        except Exception as error:
            # The cause may name the server's folders, so only its log has it.
            logger.error("ONOMA_RECOGNISER: %s", error, exc_info=not isinstance(error, InputError))
            self.problem = (
                "The recogniser could not be loaded. Whoever runs this server will find the "
                "cause in its log, under ONOMA_RECOGNISER."
            )
        self.retry_at = time.monotonic() + RETRY_SECONDS


_lock = threading.Lock()
_loadings: dict[str, Loading] = {}


def prepare() -> Loading:
    """Start to load it, unless that is done or under way."""
    source = os.environ.get("ONOMA_RECOGNISER", "").strip()
    with _lock:
        if source not in _loadings or time.monotonic() > _loadings[source].retry_at:
            _loadings[source] = Loading(source)
            _loadings[source].start()
        return _loadings[source]


def get() -> Recogniser:
    loading = prepare()
    loading.join(PATIENCE_SECONDS)
    if loading.recogniser is None:
        raise InputError(loading.problem)
    return loading.recogniser
