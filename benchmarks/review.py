"""How quickly the review pages answer in a project of 200,000 pairs, and with how many queries."""

from __future__ import annotations

import itertools
import random
import tempfile
import time
import uuid
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from annotator import environment
from benchmarks.report import Report, run
from bootstrapping.text.english import fold_english
from bootstrapping.text.languages import language

if TYPE_CHECKING:
    from annotator.models import Membership, Project

ROWS = 200_000
SMALL = 500
# Answered by two informants each, which is more than the largest target asks of them.
DOUBLED = 2000
MOST_MILLISECONDS = 200
REPEATS = 3
LANGUAGE = "he"
# As often as they are listed.
STATES = ["typed"] * 80 + ["checked"] * 10 + ["bulk"] * 5 + ["rejected"] * 4 + ["disputed"]

Names = list[tuple[str, str]]


@cache
def _site() -> tempfile.TemporaryDirectory[str]:
    """A database on disk with the site's own settings. It goes when the process ends."""
    folder = tempfile.TemporaryDirectory(prefix="onoma-review-")
    environment.prepare(Path(folder.name))
    django.setup()
    call_command("migrate", verbosity=0)
    return folder


@cache
def _project(data: Path, rows: int) -> tuple[Client, Project]:
    """As many pairs from people as mined ones, written straight to the tables."""
    _site()
    from django.contrib.auth.models import User

    from annotator.models import Project
    from annotator.services.projects import project_setup

    spoken = language(LANGUAGE)
    assert spoken is not None
    project = Project(name="Benchmark", language_code=spoken.code, script=spoken.script)
    project.alphabet = list(spoken.alphabet)
    user = User.objects.create_user(f"lead of {rows}")
    lead = project_setup.create(project, user)
    names = _names(Report(data).pairs(LANGUAGE, "answers"), project)
    with transaction.atomic():
        _add_human_pairs(lead, list(itertools.islice(names, rows)))
        _add_run(project, list(itertools.islice(names, rows)))
    client = Client(HTTP_HOST="localhost")
    client.force_login(user)
    return client, project


def _names(real: Names, project: Project) -> Iterator[tuple[str, str]]:
    """Different names of two words, each put together from real ones."""
    draw, key, seen = random.Random(0), project.orthography.key, set()
    while True:
        first, last = draw.sample(real, 2)
        if (native := key(f"{first[0]} {last[0]}")) not in seen:
            seen.add(native)
            yield native, f"{first[1]} {last[1]}"


def _add_human_pairs(lead: Membership, names: Names) -> None:
    from annotator.models import Entry, Pair, Question

    project, draw, now = lead.project, random.Random(1), timezone.now()
    doubled = min(DOUBLED, len(names) // 5)
    pairs = Pair.objects.bulk_create(
        Pair(
            project=project,
            key=native,
            native=native,
            english=english,
            english_key=english.casefold(),
            folded=fold_english(english),
            state=draw.choice(STATES),
            confidence=draw.choice([None, draw.random()]),
            flags="translation" if draw.random() < 0.02 else "",
            is_gold=draw.random() < 0.01,
            changed_at=now - timedelta(seconds=draw.randrange(10**6)),
        )
        for native, english in names
    )
    said: list[tuple[Membership, Pair, Question | None]] = [(lead, pair, None) for pair in pairs]
    for number in (1, 2):
        member = project.members.create(name=f"Speaker {number}", role="informant")
        for place, pair in enumerate(pairs[:doubled]):
            question = member.questions.create(
                project=project,
                kind="verify",
                subject=pair.key,
                outcome="answered",
                answered_at=now,
            )
            differs = number == 2 and place % 4 == 0
            said.append((member, pairs[place + doubled] if differs else pair, question))
    Entry.objects.bulk_create(
        Entry(
            project=project,
            author=author,
            act=uuid.uuid4(),
            verdict="typed",
            pair=pair,
            question=asked,
            native=pair.native,
            english=pair.english,
        )
        for author, pair, asked in said
    )


def _add_run(project: Project, names: Names) -> None:
    from annotator.models import Proposal

    draw = random.Random(2)
    doubted = project.pairs.order_by("pk").values("native", "english")[:100]
    project.mining_run = project.runs.create(
        is_bootstrap=True,
        published_at=timezone.now(),
        names=len(names),
        accuracy=0.5,
        held_out=len(names),
        suspects=[{**pair, "expected": pair["english"]} for pair in doubted],
    )
    project.save()
    Proposal.objects.bulk_create(
        Proposal(
            run=project.mining_run,
            native=native,
            key=native,
            count=int(draw.paretovariate(1)),
            english=english,
            folded=fold_english(english),
            confidence=(confidence := round(draw.random(), 4)),
            answers=[[english, confidence]] * 5,
            is_mined=draw.random() < 0.6,
            checks=[["dictionary", True, f"{english} is among the built-in English names"]] * 4,
            priority=draw.random(),
            random_key=draw.random(),
        )
        for native, english in names
    )


def _visit(client: Client, url: str) -> tuple[float, int]:
    """The median milliseconds, and the number of queries."""
    times = []
    for _ in range(REPEATS):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            response = client.get(url)
            times.append(1000 * (time.perf_counter() - start))
        assert response.status_code == 200, url
    return median(times), len(queries)


def _judge(report: Report, label: str, route: str, args: list[Any], asked: list[Any]) -> None:
    """The slowest of these queries, and whether a large project needs more than a small one."""
    results = []
    for rows in (SMALL, ROWS):
        client, project = _project(report.data, rows)
        urls = [reverse(route, args=[project.pk, *args], query=query) for query in asked]
        results.append({url: _visit(client, url) for url in urls})
    small, large = results
    slowest = max(large, key=lambda url: large[url][0])
    report.at_most(f"{label}, slowest of {len(asked)} (ms)", large[slowest][0], MOST_MILLISECONDS)
    if large[slowest][0] > MOST_MILLISECONDS:
        print(f"       {slowest}")
    most = [max(queries for _, queries in visits.values()) for visits in (small, large)]
    report.at_most(f"{label}, queries", most[1], most[0], f"the target is that at {SMALL} pairs")


def _list(report: Report, tab: str, sorts: list[str], shows: list[str]) -> None:
    # A page past the end gives the last one.
    pages = [{"sort": sort, "page": page} for sort in sorts for page in (1, ROWS)]
    _judge(report, "first and last page of each order", "review", [tab], pages)
    filtered = [{**page, "show": show} for page in pages for show in shows]
    _judge(report, "filtered", "review", [tab], filtered)
    searched = [{**page, "q": text} for page in pages for text in ("a", "berg", "י", "zzzz")]
    _judge(report, "searched", "review", [tab], searched)
    both = [{**page, "q": "a", "show": shows[0]} for page in pages]
    _judge(report, "searched and filtered", "review", [tab], both)


def human(report: Report) -> None:
    sorts = ["newest", "confident", "doubtful", "native", "english"]
    _list(report, "human", sorts, ["typed", "rejected", "flagged", "gold"])


def mined(report: Report) -> None:
    sorts = ["confident", "doubtful", "native", "english", "common"]
    _list(report, "mined", sorts, ["uncertain", "confident", "waiting"])


def others(report: Report) -> None:
    from annotator.services.datasets import mined_pairs as proposals

    _judge(report, "conflicts", "conflicts", [], [{}, {"page": ROWS}])
    _judge(report, "second look", "suspects", [], [{}])
    client, project = _project(report.data, ROWS)
    rows = {"human": project.pairs.first(), "mined": proposals.unchecked(project).first()}
    for tab, row in rows.items():
        assert row is not None
        taken, _ = _visit(client, reverse("pair", args=[project.pk, tab, row.pk]))
        report.at_most(f"a {tab} pair's page (ms)", taken, MOST_MILLISECONDS)
    times = []
    for pair in project.pairs.accepted().order_by("-pk")[:REPEATS]:
        start = time.perf_counter()
        client.post(reverse("rule", args=[project.pk, "human"]), {"reject": pair.pk})
        times.append(1000 * (time.perf_counter() - start))
    report.at_most("rejecting a pair (ms)", median(times), MOST_MILLISECONDS)
    for route in ("overview", "people"):
        taken, _ = _visit(client, reverse(route, args=[project.pk]))
        report.row(f"{route}, which has no target (ms)", [taken], digits=0)


if __name__ == "__main__":
    _site()
    run({"human": human, "mined": mined, "others": others})
