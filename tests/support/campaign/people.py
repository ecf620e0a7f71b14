"""A lead and informants who use the site over HTTP, as its pages do."""

import html
import re
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from tests.support.campaign import names
from tests.support.campaign.browser import NO_REPLY, Browser, Reply
from tests.support.campaign.installation import Installation

PASSWORD = "a long password"
HTMX = {"HX-Request": "true"}
NEEDS_ANOTHER_LOOK = 422
# The page sends an answer again after these.
OUTAGES = (NO_REPLY, 503)
RETRY_SECONDS = 0.5


class Lead:
    """The first lead, with the demo project."""

    def __init__(self, installation: Installation) -> None:
        self.ports = installation.ports
        self.browser = Browser(self.ports)
        link = installation.first_run_path
        self.browser.get(link)
        account = {"username": "lead", "password1": PASSWORD, "password2": PASSWORD}
        expect(302, self.browser.post(link, account))
        self.project = expect(302, self.browser.post("/projects/demo/", {})).location

    def upload(self, kind: str, data: bytes) -> None:
        boundary = uuid.uuid4().hex
        part = f"--{boundary}\r\nContent-Disposition: form-data; name="
        head = f'{part}"kind"\r\n\r\n{kind}\r\n{part}"file"; filename="{kind}.tsv"\r\n\r\n'
        body = head.encode() + data + f"\r\n--{boundary}--\r\n".encode()
        form = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        preview = expect(302, self.browser.send("POST", f"{self.project}uploads/", body, form))
        expect(302, self.browser.post(f"{preview.location}confirm/", {}))

    def train(self) -> Reply:
        return self.browser.post(f"{self.project}train/", {})

    def invite(self, count: int) -> list["Informant"]:
        """They are spread over the sites."""
        informants = []
        for number in range(count):
            made = self.browser.post(f"{self.project}people/", {"name": f"Speaker {number}"})
            page = self.browser.get(expect(302, made).location)
            first = number % len(self.ports)
            link = re.findall(r"/join/[\w-]+/", expect(200, page).text)[0]
            informants.append(Informant(link, self.ports[first:] + self.ports[:first]))
        return informants


@dataclass(frozen=True)
class Card:
    id: int
    url: str
    answer: dict[str, str]


@dataclass
class Record:
    # Each answer that the site said it had saved, by its question.
    confirmed: dict[int, dict[str, str]] = field(default_factory=dict)
    saving: list[Reply] = field(default_factory=list)
    fetching: list[Reply] = field(default_factory=list)


class Informant:
    def __init__(self, link: str, ports: Sequence[int]) -> None:
        self.browser, self.record = Browser(ports), Record()
        self._cards: dict[int, Card] = {}
        self._page = expect(302, self.browser.get(link)).location
        self.browser.get(f"{self._page}consent/")
        expect(302, self.browser.post(f"{self._page}consent/", {}))

    def fetch(self) -> None:
        """Top up the questions that are held ahead."""
        while True:
            have = ",".join(map(str, self._cards))
            reply = self.browser.get(f"{self._page}ahead/?have={have}", HTMX)
            self.record.fetching.append(Reply(reply.status, reply.seconds))
            if reply.status != 200:
                return
            head, *forms = reply.text.split("<form")
            still_open = set(map(int, _attribute("data-open", head).split()))
            cards = [*self._cards.values(), *map(_card, forms)]
            self._cards = {card.id: card for card in cards if card.id in still_open}
            if "data-more" not in head:
                return

    def answer(self, stop: threading.Event) -> None:
        """Send the next answer until it is confirmed, overriding any warning."""
        if not self._cards:
            return
        card = self._cards.pop(next(iter(self._cards)))
        answer = card.answer
        while True:
            reply = self.browser.post(card.url, answer, HTMX)
            self.record.saving.append(Reply(reply.status, reply.seconds))
            if reply.status == 200:
                self.record.confirmed[card.id] = answer
                return
            if reply.status == NEEDS_ANOTHER_LOOK:
                warned = re.findall(r'name="warned" value="(\w+)"', reply.text)
                answer = answer | {"warned": warned[0]} if warned else {"outcome": "skipped"}
            elif reply.status not in OUTAGES or stop.wait(RETRY_SECONDS):
                return


@contextmanager
def answering(informants: Sequence[Informant], every: float) -> Iterator[None]:
    """Each answers once in so many seconds, or as often as the site lets them."""
    stop = threading.Event()

    def work(number: int) -> None:
        due = time.monotonic() + every * number / len(informants)
        while not stop.wait(due - time.monotonic()):
            informants[number].answer(stop)
            informants[number].fetch()
            due = max(due + every, time.monotonic())

    threads = [threading.Thread(target=work, args=[n]) for n in range(len(informants))]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def expect(status: int, reply: Reply) -> Reply:
    if reply.status != status:
        raise RuntimeError(f"expected {status}, got {reply.status}: {reply.text[:3000]}")
    return reply


def _card(form: str) -> Card:
    kind, word = _attribute("data-kind", form), _attribute("data-word", form)
    answer = {"outcome": "answered"}
    if kind == "english":
        answer["native"] = names.in_armenian(word)
    elif kind in ("letter", "local"):
        answer["native"] = _attribute("data-helper", form)
        answer["english"] = names.in_latin(answer["native"])
        answer = answer if answer["native"] else {"outcome": "no-such-name"}
    else:
        right = names.in_latin(word)
        answer["picked" if f'name="picked" value="{right}"' in form else "english"] = right
    return Card(int(_attribute("data-id", form)), _attribute("action", form), answer)


def _attribute(name: str, markup: str) -> str:
    found = re.search(rf'{name}="([^"]*)"', markup)
    return html.unescape(found[1]) if found else ""
