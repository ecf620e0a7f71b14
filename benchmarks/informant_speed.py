"""Server time and size of the next question, with 200,000 mined rows."""

import gzip
import random
import time
from statistics import quantiles

from django.test import Client
from django.urls import reverse

from annotator.models import Job, Membership, Project, Proposal, Upload
from annotator.services.projects import uploads
from annotator.services.questions import replies
from annotator.views.answering import OPEN_AT_ONCE
from benchmarks.informant_site import by_word, run_job, set_up
from benchmarks.player import Player
from benchmarks.report import Report
from bootstrapping.files.pairs import PairRow
from bootstrapping.files.reading import Reading

CODE = "he"
MINED_ROWS = 200_000
QUESTIONS = 300
RETRAIN_EVERY = 25


def measure(report: Report) -> None:
    rng = random.Random(0)
    spellings = by_word(report.pairs(CODE, "answers"))
    member, token = set_up(CODE, spellings)
    project = member.project
    seeds = report.pairs(CODE, "seeds")
    lead = project.members.get(role=Membership.Role.LEAD)
    rows = Reading([PairRow(*pair) for pair in seeds], [], [])
    uploads.confirm(uploads.preview(lead, Upload.Kind.PAIRS, "Seeds", rows))
    run_job(project, Job.Kind.BOOTSTRAP)
    spellings |= by_word(seeds) | _multiply_proposals(project, spellings, rng)

    client = Client(headers={"HX-Request": "true", "Host": "localhost"})
    client.get(reverse("join", args=[token]))
    client.post(reverse("consent", args=[member.pk]))
    player = Player(spellings, rng)
    waiting = member.questions.filter(answered_at=None, is_superseded=False).order_by("pk")
    fetching, saving, sizes, zipped = [], [], [], []
    for number in range(QUESTIONS):
        have = ",".join(map(str, waiting.values_list("pk", flat=True)))
        started = time.perf_counter()
        page = client.get(reverse("ahead", args=[member.pk]), {"have": have}).content
        fetching.append(time.perf_counter() - started)
        if page.count(b"<form") == 1:
            sizes.append(len(page))
            zipped.append(len(gzip.compress(page)))
        if waiting.count() < OPEN_AT_ONCE:
            continue
        question = waiting[0]
        reply = replies.for_page(question, player.reply(question))
        url = reverse("answer", args=[member.pk, question.pk])
        fields = {"native": reply.natives, "english": reply.spellings, "picked": reply.picked}
        started = time.perf_counter()
        response = client.post(url, fields | {"outcome": [reply.outcome]})
        saving.append(time.perf_counter() - started)
        if response.status_code != 200:
            client.post(url, {"outcome": "skipped"})
        if number % RETRAIN_EVERY == 0:
            run_job(project, Job.Kind.QUICK)

    report.row("saving an answer, 95th percentile (ms)", [_slowest_in_twenty(saving)])
    report.at_most("next question, 95th percentile (ms)", _slowest_in_twenty(fetching), 100)
    sent = f"{max(zipped) / 1000:.1f} as sent, compressed"
    report.at_most("largest question with its progress (KB)", max(sizes) / 1000, 10, sent)


def _slowest_in_twenty(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=20)[-1]


def _multiply_proposals(
    project: Project, spellings: dict[str, list[str]], rng: random.Random
) -> dict[str, list[str]]:
    """Fill the run with made-up words, real rows with letters added, and return their answers."""
    real = list(Proposal.objects.filter(run=project.mining_run))
    made: dict[str, Proposal] = {}
    made_spellings = {}
    while len(real) + len(made) < MINED_ROWS:
        row = rng.choice(real)
        native = row.native + "".join(rng.choices(project.letters, k=2))
        copied = {name: value for name, value in vars(row).items() if name not in ("_state", "id")}
        changed = {
            "native": native,
            "key": project.orthography.key(native),
            "random_key": rng.random(),
        }
        made[native], made_spellings[native] = Proposal(**copied | changed), spellings[row.native]
    Proposal.objects.bulk_create(made.values(), batch_size=1000)
    return made_spellings
