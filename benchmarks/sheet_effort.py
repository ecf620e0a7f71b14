"""A simulated speaker finishes a sheet on the site's stream, against typing every row.

A set's test names are one sheet, in a project with no pairs that trains `fast` and mines nothing.
SETS="he-people" makes a shorter run, and FILES="seeds rest" takes other names, for trying out
changes. The speaker never taps a wrong spelling, unless WRONG_TAPS=0.05 says how often.
"""

import csv
import io
import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from unittest import mock

from django.db import connection, transaction

from annotator.models import Job, Membership, ReverseModel, Sheet
from annotator.services.access import invitations
from annotator.services.exports import sheet_files
from annotator.services.questions import answers, replies, stream
from annotator.services.sheets import filled, progress
from annotator.services.training import reverse_training
from benchmarks.informant_site import by_word, run_job
from benchmarks.player import TAP, Player
from benchmarks.report import NAME_SETS, Report
from benchmarks.sheet_site import bring, new_lead
from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import english_as_written
from bootstrapping.text.likeness import likeness

# The site retrains every 15 seconds. To save time, here only when the answers have grown this much.
GROWTH, LEAST_STEP = 1.4, 15
# A word of a name is known to the speaker as the English word that is most like it, if this like.
LEAST_LIKENESS = 0.3

Spellings = Mapping[str, Sequence[str]]


@dataclass
class Effort:
    rows: int
    typing: int
    right: list[float] = field(default_factory=list)  # at each look, as are the next two
    gaps: list[float] = field(default_factory=list)
    held: list[bool] = field(default_factory=list)
    questions: int = 0
    actions: int = 0
    read: int = 0

    def figures(self) -> list[float]:
        counts = [self.rows, self.typing, self.actions, self.questions, self.read]
        shares = [self.actions / self.typing, self.right[0], self.right[-1]]
        return [*counts, *(100 * each for each in (*shares, fmean(self.gaps), self.gaps[-1]))]


def _no_reverse_model(*_: object) -> ReverseModel:
    return ReverseModel(failure="No question here needs it, and it would take half the time.")


@mock.patch.object(reverse_training, "train", _no_reverse_model)
def measure(report: Report) -> None:
    # Nothing here needs to survive a power cut.
    connection.cursor().execute("PRAGMA synchronous=OFF")
    report.row("", ["", "actions", "", "", "", "% of", "% right", "", "estimate", " off by"])
    report.row(
        "", ["rows", "typing", "spent", "asked", "read", "typing", "first", "last", "mean", "last"]
    )
    efforts = []
    for name_set in os.environ.get("SETS", "").split() or NAME_SETS:
        files = os.environ.get("FILES", "test").split()
        there = [f for f in files if (report.data / "names" / name_set / f"{f}.tsv").exists()]
        spellings = by_word(pair for file in there for pair in report.pairs(name_set, file))
        efforts.append(_finish(name_set[:2], spellings))
        report.row(name_set, efforts[-1].figures())
    report.row("mean", list(map(fmean, zip(*(e.figures() for e in efforts), strict=True))))
    report.row("% of intervals that held the truth", [100 * fmean(fmean(e.held) for e in efforts)])
    report.at_least("least share of rows right", min(e.right[-1] for e in efforts), progress.GOAL)
    report.at_most("share of typing's actions", fmean(e.actions / e.typing for e in efforts), 1 / 8)
    for when, gaps in {
        "at the end": [e.gaps[-1] for e in efforts],
        "over all looks, from before the first answer": [fmean(e.gaps) for e in efforts],
    }.items():
        worst = f"{100 * max(gaps):.1f} in the worst set"
        report.at_most(f"points that the estimate is off {when}", 100 * fmean(gaps), 3, worst)


def _finish(code: str, spellings: Spellings) -> Effort:
    lead = new_lead(code)
    project, sheet = lead.project, bring(lead, spellings)
    speaker, _ = invitations.invite(project, "Player")
    known = _words(spellings) | {
        name: [s.lower() for s in some] for name, some in spellings.items()
    }
    wrong_taps = float(os.environ.get("WRONG_TAPS", 0))
    player = Player(known, random.Random(0), wrong_taps=wrong_taps)
    effort = Effort(len(spellings), sum(len(some[0]) + TAP for some in spellings.values()))
    retrain_at = 0
    while True:
        if effort.questions >= retrain_at:
            run_job(project, Job.Kind.QUICK)
            run_job(project, Job.Kind.FILL)
            retrain_at = max(effort.questions + LEAST_STEP, int(GROWTH * effort.questions))
            _look(sheet, spellings, effort)
        lacking = (progress.GOAL - _share_right(sheet, spellings)) * effort.rows
        step = min(max(int(lacking), effort.rows // 200 + 1), retrain_at - effort.questions)
        if lacking <= 0 or not (asked := sum(_answer(speaker, player, known) for _ in range(step))):
            break
        effort.questions += asked
    _look(sheet, spellings, effort)
    effort.actions, effort.read = player.actions.total(), player.suggestions_read
    return effort


def _words(spellings: Spellings) -> dict[str, list[str]]:
    """The commonest spelling of each word of the longer names."""
    counts = defaultdict[str, Counter[str]](Counter)
    for name, (english, *_) in spellings.items():
        for word in re.split(r"[\s,()-]+", name):
            likest = max((likeness(word, each), each) for each in re.split(r"[\s,()]+", english))
            parts = max((likeness(word, each), each) for each in likest[1].split("-"))
            if (best := max(likest, parts))[0] >= LEAST_LIKENESS:
                counts[word][best[1].lower()] += 1
    return {word: [some.most_common(1)[0][0]] for word, some in counts.items()}


@transaction.atomic
def _answer(speaker: Membership, player: Player, known: dict[str, list[str]]) -> bool:
    """False once the sheet has nothing more to ask."""
    speaker.project.refresh_from_db()
    question = stream.next_for(speaker)
    if question is None or question.kind != replies.Kind.VERIFY:
        return False
    reply = replies.Reply(outcome=replies.Outcome.SKIPPED)
    if right := known.get(clean(question.text)):
        # A spelling that differs only in its accents is as good to tap.
        written = set(map(english_as_written, right))
        right += [s.lower() for s in question.offered if english_as_written(s) in written]
        reply = player.reply(question)
    if not right or replies.problem(question, reply):
        player.actions["skipping"] += TAP
        reply = replies.Reply(outcome=replies.Outcome.SKIPPED)
    elif replies.warnings(question, reply):
        player.override_warning()
    answers.save(question, reply)
    return True


def _share_right(sheet: Sheet, spellings: Spellings) -> float:
    """Of the table that the lead downloads."""
    sheet.project.refresh_from_db()
    rows = csv.DictReader(io.StringIO(sheet_files.filled_in(sheet).data.decode()))
    return fmean(
        english_as_written(row["name spelling"]) in map(english_as_written, spellings[row["name"]])
        for row in rows
    )


def _look(sheet: Sheet, spellings: Spellings, effort: Effort) -> None:
    """Compare what the sheet's page shows with the truth."""
    right = _share_right(sheet, spellings)
    shown = progress.of(sheet, filled.require(sheet)).shares
    effort.right.append(right)
    effort.gaps.append(abs(shown.expected - right))
    effort.held.append(shown.low <= right <= shown.high)
