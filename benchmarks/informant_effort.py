"""A simulated informant on the site's stream, against typing 500 random words in full.

Both sides' pairs train the `fast` preset from the language's starter pairs, as the site does,
without mining. They are scored on test.tsv.
LANGUAGES="he ko", SAMPLES=1 and WORDS=2500 (the size of the word list) make a shorter run.
HELD_OUT=1 scores on words kept back from answers.tsv instead, for trying out changes.
"""

import os
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from django.db import connection, transaction

import bootstrapping
from annotator.models import Band, Job, Membership, Project
from annotator.services.datasets import mined_pairs, verdicts
from annotator.services.inference import served_models
from annotator.services.questions import answers, replies, stream
from annotator.services.training import estimates
from benchmarks.informant_site import by_word, run_job, set_up
from benchmarks.player import TAP, Player
from benchmarks.report import LANGUAGES, Report
from bootstrapping.text.english import fold_english

# Those that give a spelling. Skipping costs a tap, and is no answer.
ANSWERS = 500
SHARE_OF_ACTIONS = 1 / 4
UNKNOWN_WORDS = 1 / 10
# The site retrains every 15 seconds and mines every 20% more names. To save time, less often here.
RETRAIN_AT = (20, 70, 130, 200, 300, 400)
MINE_AT = 200
CHECK_INTERVALS_AT = (200, 300, 400, 500)
JUDGED_WORDS = 1000

Pairs = list[tuple[str, str]]
Spellings = Mapping[str, Sequence[str]]


@dataclass
class Sample:
    typing_accuracy: float
    typing_actions: int
    accuracy_within_budget: float = 0.0
    answers_within_budget: int = 0
    accuracy: float = 0.0
    actions: Counter[str] = field(default_factory=Counter)
    suggestions_read: int = 0
    accuracy_held: list[bool] = field(default_factory=list)
    precision_held: list[bool] = field(default_factory=list)


def measure(report: Report) -> None:
    codes = os.environ.get("LANGUAGES", "").split() or LANGUAGES
    report.row("", ["typing", "", "quarter", "", "500", "", ""])
    report.row("", ["top-1", "actions", "top-1", "answers", "top-1", "actions", "read"])
    material = {code: _material(report, code) for code in codes}
    by_language: dict[str, list[Sample]] = {code: [] for code in codes}
    # Nothing here needs to survive a power cut.
    connection.cursor().execute("PRAGMA synchronous=OFF")
    for seed in range(int(os.environ.get("SAMPLES", 3))):
        for code, some in by_language.items():
            some.append(_sample(code, *material[code], random.Random(seed)))
            _row(report, f"  {code}, sample {seed + 1}", some[-1:])
    for code, some in by_language.items():
        _row(report, code, some)
    samples = [each for some in by_language.values() for each in some]
    _row(report, "mean", samples)
    for spent_on, total in sum((each.actions for each in samples), Counter[str]()).most_common():
        report.row(f"  actions: {spent_on}", [total / len(samples)], digits=0)

    typing = fmean(each.typing_accuracy for each in samples)
    within_budget = fmean(each.accuracy_within_budget for each in samples)
    peer = f"typing reaches {typing:.1f}"
    report.at_least("points gained with a quarter of the actions", within_budget - typing, 0, peer)
    gain = fmean(each.accuracy for each in samples) - typing
    report.at_least(f"points gained after {ANSWERS} answers", gain, 2, peer)
    for name in ("accuracy", "precision"):
        held = [result for each in samples for result in getattr(each, f"{name}_held")]
        label = f"share of {len(held)} {name} intervals that hold the truth"
        report.at_least(label, fmean(held), 0.9, "they claim 0.95")


def _material(report: Report, code: str) -> tuple[Spellings, Pairs]:
    spellings = by_word(report.pairs(code, "answers"))
    if not os.environ.get("HELD_OUT"):
        return spellings, report.pairs(code, "test")
    kept_back = random.Random(0).sample(list(spellings), len(spellings) // 4)
    return spellings, [(word, english) for word in kept_back for english in spellings.pop(word)]


def _row(report: Report, label: str, samples: Sequence[Sample]) -> None:
    figures = [
        (
            *(each.typing_accuracy, each.typing_actions),
            *(each.accuracy_within_budget, each.answers_within_budget),
            *(each.accuracy, each.actions.total(), each.suggestions_read),
        )
        for each in samples
    ]
    report.row(label, [fmean(column) for column in zip(*figures, strict=True)])


def _sample(code: str, spellings: Spellings, test: Pairs, rng: random.Random) -> Sample:
    size = min(int(os.environ.get("WORDS", len(spellings))), len(spellings))
    listed = {word: spellings[word] for word in rng.sample(list(spellings), size)}
    member, _ = set_up(code, listed)
    project = member.project
    run_job(project, Job.Kind.BOOTSTRAP)
    known = {word: some for word, some in spellings.items() if rng.random() >= UNKNOWN_WORDS}
    typable = [word for word in listed if word in known]
    typed = [(word, rng.choice(known[word])) for word in rng.sample(typable, ANSWERS)]
    sample = Sample(_accuracy(project, typed, test), sum(len(text) + TAP for _, text in typed))
    player, budget = Player(known, rng), SHARE_OF_ACTIONS * sample.typing_actions
    number, affordable = 0, []
    while number < ANSWERS or player.actions.total() <= budget:
        if not _answer(member, player):
            continue
        number += 1
        if player.actions.total() <= budget:
            sample.answers_within_budget, affordable = number, verdicts.accepted(project)
        if number == ANSWERS:
            sample.accuracy = _accuracy(project, verdicts.accepted(project), test)
            sample.actions, sample.suggestions_read = player.actions.copy(), player.suggestions_read
        if number in CHECK_INTERVALS_AT:
            _check_intervals(project, listed, sample)
        if number in RETRAIN_AT:
            run_job(project, Job.Kind.BOOTSTRAP if number == MINE_AT else Job.Kind.QUICK)
    sample.accuracy_within_budget = _accuracy(project, affordable, test)
    return sample


@transaction.atomic
def _answer(member: Membership, player: Player) -> bool:
    """Reply to the next question, and say whether that gave a spelling."""
    member.project.refresh_from_db()
    question = stream.next_for(member)
    assert question is not None
    reply = player.reply(question)
    if replies.problem(question, reply):
        player.actions["skipping"] += TAP
        reply = replies.Reply(outcome=replies.Outcome.SKIPPED)
    elif replies.warnings(question, reply):
        player.override_warning()
    answers.save(question, reply)
    return reply.gives_names


def _accuracy(project: Project, pairs: Pairs, test: Pairs) -> float:
    training = bootstrapping.train(
        pairs, language=project.language_code, preset="fast", orthography=project.orthography
    )
    return 100 * bootstrapping.evaluate(training.model, test).top1


def _check_intervals(project: Project, spellings: Spellings, sample: Sample) -> None:
    """The truth is what the model in use, and the mining run, make of words not yet answered."""
    if shown := estimates.accuracy(project):
        answered = set(project.pairs.values_list("native", flat=True))
        unanswered = [word for word in spellings if word not in answered]
        words = random.Random(0).sample(unanswered, min(JUDGED_WORDS, len(unanswered)))
        rest = [(word, english) for word in words for english in spellings[word]]
        truth = bootstrapping.evaluate(served_models.in_use(project), rest).top1
        sample.accuracy_held.append(shown.interval[0] <= truth <= shown.interval[1])
    if shown := estimates.precision(project):
        confident = mined_pairs.unchecked(project).filter(
            mined_pairs.in_band(project, Band.CONFIDENT)
        )
        rows = confident.values_list("native", "english")
        truth = fmean(fold_english(english) in spellings[word] for word, english in rows)
        sample.precision_held.append(shown.interval[0] <= truth <= shown.interval[1])
