"""A mined project of a given size, and how long its pages and calls take."""

import time
import uuid
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotator.models import Entry, Job, Membership, Origin, Project, Question, Verdict
from annotator.services.access import api_tokens, invitations
from annotator.services.annotations import ledger
from annotator.services.projects import project_setup
from benchmarks.informant_site import run_job
from bootstrapping.text.languages import language
from tests.support.campaign import names

# So many answers, as many imported pairs, and ten times as many words.
USUAL = 500
INFORMANTS = 5
BATCH = 1000
REPEATS = 5

# Each piece of work's label, and whether it is about the whole project.
Timings = dict[tuple[str, bool], float]


class SizedProject:
    def __init__(self, size: int) -> None:
        spoken = language("hy")
        assert spoken is not None
        self.size = size
        self.project = Project(
            name=f"{size} names",
            language_code=spoken.code,
            language_name=spoken.name,
            script=spoken.script,
            alphabet=list(spoken.alphabet),
            preset=Project.Preset.FAST,
            rounds=1,
        )
        user = User.objects.create_user(uuid.uuid4().hex)
        self.lead = project_setup.create(self.project, user)
        self.client = Client(headers={"Host": "localhost"})
        self.client.force_login(user)

    def import_lists(self) -> Timings:
        size = self.size
        return {
            ("importing pairs", True): self._import("pairs", names.pair_file(0, size)),
            ("importing words", True): self._import("vocabulary", names.word_file(size, 10 * size)),
        }

    def timings(self) -> Timings:
        found = self.import_lists()
        member = self._answer_words()
        run_job(self.project, Job.Kind.BOOTSTRAP)
        work = self._of_the_lead() | self._of_an_informant(member) | self._of_a_program()
        for label, do in work.items():
            do()  # Loads what a running site has in memory.
            found[label] = median(_seconds(do) for _ in range(REPEATS))
        return found

    def _import(self, kind: str, data: bytes) -> float:
        def do() -> None:
            fields = {"kind": kind, "file": SimpleUploadedFile("list.tsv", data)}
            preview = self.client.post(reverse("uploads", args=[self.project.pk]), fields)
            self.client.post(f"{preview['Location']}confirm/")
            run_job(self.project, Job.Kind.IMPORT)

        return _seconds(do)

    def _answer_words(self) -> Membership:
        """In bulk, since thousands of answers one by one would take minutes."""
        project, words = self.project, names.pairs(self.size, self.size)
        for number in range(INFORMANTS):
            member, token = invitations.invite(project, f"Speaker {number}")
            theirs = words[number::INFORMANTS]
            asked = Question.objects.bulk_create(
                Question(
                    project=project,
                    member=member,
                    kind=Question.Kind.VERIFY,
                    subject=project.orthography.key(native),
                    text=native,
                    answered_at=timezone.now(),
                    shown_at=project.created_at,
                    outcome=Question.Outcome.ANSWERED,
                    seconds=5,
                    is_random=row % 5 == 0,
                    prediction_was_right=True,
                )
                for row, (native, _) in enumerate(theirs)
            )
            said = partial(Entry, verdict=Verdict.TYPED, origin=Origin.VERIFICATION)
            entries = [
                said(question=question, native=native, english=english)
                for question, (native, english) in zip(asked, theirs, strict=True)
            ]
            ledger.record(member, uuid.uuid4(), entries)
        self.client.get(reverse("join", args=[token]))
        self.client.post(reverse("consent", args=[member.pk]))
        return member

    def _of_the_lead(self) -> dict[tuple[str, bool], Callable[[], object]]:
        def page(name: str, *arguments: object, **query: str) -> Callable[[], object]:
            url = reverse(name, args=[self.project.pk, *arguments], query=query)
            return lambda: _read(self.client.get(url))

        return {
            ("overview", True): page("overview"),
            ("people", True): page("people"),
            ("conflicts", True): page("conflicts"),
            ("suspect pairs", True): page("suspects"),
            ("export page", True): page("export"),
            ("searching the mined pairs", True): page("review", "mined", q="ar"),
            ("exporting the pairs", True): page("export-tsv", "pairs"),
            ("exporting everything", True): page("export-tsv", "full"),
            ("a page of human pairs", False): page("review", "human"),
            ("a page of mined pairs", False): page("review", "mined"),
            ("log", False): page("log"),
            ("runs", False): page("runs"),
        }

    def _of_an_informant(self, member: Membership) -> dict[tuple[str, bool], Callable[[], object]]:
        def go_on() -> None:
            for _ in range(5):  # Every kind of question has its turn.
                _read(self.client.get(reverse("question", args=[member.pk])))
                question = member.questions.filter(answered_at=None, is_superseded=False)[0]
                said = {"outcome": "skipped"}
                if question.kind == Question.Kind.VERIFY:
                    said = {"english": names.in_latin(question.text)}
                url = reverse("answer", args=[member.pk, question.pk])
                if self.client.post(url, said).status_code != 302:
                    self.client.post(url, {"outcome": "skipped"})

        history = reverse("history", args=[member.pk])
        return {
            ("five questions and answers", False): go_on,
            ("an informant's own answers", False): lambda: _read(self.client.get(history)),
        }

    def _of_a_program(self) -> dict[tuple[str, bool], Callable[[], object]]:
        headers = {"Authorization": f"Bearer {api_tokens.make(self.lead, 'x', can_write=False)}"}

        def call(count: int) -> Callable[[], object]:
            body = {"names": [native for native, _ in names.pairs(100_000, count)]}
            return lambda: _read(
                self.client.post("/api/v1/transliterate", body, "application/json", headers=headers)
            )

        return {
            (f"API, a batch of {BATCH:,}", False): call(BATCH),
            ("API, a batch of 100, then of 1,000", True): call(100 * self.size // USUAL),
        }


def _read(response: Any) -> bytes:
    if response.status_code != 200:
        raise RuntimeError(f"{response.request['PATH_INFO']} gave {response.status_code}")
    return bytes(response.getvalue())


def _seconds(do: Callable[[], object]) -> float:
    started = time.perf_counter()
    do()
    return time.perf_counter() - started
