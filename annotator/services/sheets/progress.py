"""How far a sheet is: what people have checked, what is likely right, and what is left to do."""

import math
from dataclasses import dataclass
from statistics import fmean

from django.db.models import QuerySet

from annotator.models import Question, Sheet, Verdict
from annotator.models.question import NAMED, STANDS
from annotator.services.sheets import agendas, stored
from annotator.services.sheets.filled import Filled
from bootstrapping.sheets.estimate import Check, Estimate, rows_right

GOAL = 0.95
# With fewer spot checks, the estimate is little more than the model's own opinion.
FEWEST_CHECKS = 10
MOST_USED = 2000
# A name that was chosen for its doubt says less about the rest than one drawn at random.
CHOSEN_WEIGHT = 0.3
# Checks count in proportion to what their model knew, which is this many names from the start.
STARTING_NAMES = 10
# An answer's seconds: until some are timed, and at most, since a page may lie open.
USUAL_SECONDS, LONGEST_SECONDS = 6.0, 60.0
FEWEST_TIMED, MOST_TIMED = 10, 200


@dataclass(frozen=True)
class Progress:
    """In cells that hold a name, which with one column of names are rows."""

    total: int
    checked: int
    doubtful: int
    right: Estimate  # what a person has spelt counts as right
    spot_checks: int
    # Until the goal. None if speakers cannot reach it, as when names are in another script.
    questions: int | None
    seconds_each: float
    has_learnt: bool  # from people's pairs, by which its confidence was set

    @property
    def shares(self) -> Estimate:
        return Estimate(*(rows / (self.total or 1) for rows in self.right))

    @property
    def is_measured(self) -> bool:
        return self.spot_checks >= FEWEST_CHECKS or self.shares.low >= GOAL

    @property
    def is_known(self) -> bool:
        return self.has_learnt or self.is_measured

    @property
    def minutes(self) -> int | None:
        return self.questions and math.ceil(self.questions * self.seconds_each / 60)


def of(sheet: Sheet, filled: Filled) -> Progress:
    total, (checks, spot_checks) = len(filled.names.places), _checks(sheet)
    checked = total - len(filled.unchecked)
    # What is carried over is not guessed: it needs no spelling, or cannot be read.
    guessed = {p: count for p, count in filled.confidences.items() if 0 < p < 1}
    sure = checked + filled.confidences[1.0]
    right = Estimate(*(sure + rows for rows in rows_right(guessed, checks)))
    doubted = sum(count * (1 - p) for p, count in filled.confidences.items())
    questions = _questions_to_go(sheet, total, right.expected, doubted)
    run, doubtful = sheet.project.model_run, len(filled.doubtful)
    pace, has_learnt = _seconds_each(sheet), bool(run and run.held_out)
    return Progress(total, checked, doubtful, right, spot_checks, questions, pace, has_learnt)


def _asked(sheet: Sheet) -> QuerySet[Question]:
    kind = Question.Kind.ENGLISH if sheet.is_reverse else Question.Kind.VERIFY
    answered = sheet.project.questions.filter(STANDS, kind=kind, outcome__in=NAMED)
    return answered.filter(answered_at__gte=sheet.confirmed_at).order_by("-pk")


def _checks(sheet: Sheet) -> tuple[list[Check], int]:
    """Of the sheet's whole names, and how many of them were drawn at random."""
    asked, names = (
        _asked(sheet).filter(is_gold=False, is_second_opinion=False),
        stored.names_of(sheet).counts,
    )
    fields = "pk", "text", "suggestions__0", "prediction_was_right", "names_known", "is_random"
    rows = [row for row in asked.values_list(*fields)[:MOST_USED] if row[1] in names and row[2]]
    key, given = sheet.project.orthography.key, set()
    if sheet.is_reverse:  # Only answers in English are scored as they are saved.
        said = sheet.project.entries.filter(
            question__in=[row[0] for row in rows], verdict__in=[Verdict.TYPED, Verdict.CHECKED]
        )
        given = {(question, key(text)) for question, text in said.values_list("question", "native")}
    most_known = max((row[4] for row in rows), default=0) + STARTING_NAMES
    checks = [
        Check(
            confidence,
            (pk, key(first)) in given if sheet.is_reverse else bool(was_right),
            (1 if is_random else CHOSEN_WEIGHT) * (known + STARTING_NAMES) / most_known,
        )
        for pk, _, (first, confidence), was_right, known, is_random in rows
    ]
    return checks, sum(row[5] for row in rows)


def _questions_to_go(sheet: Sheet, total: int, right: float, doubted: float) -> int | None:
    """By the agenda, with its gains scaled to the wrong rows that the spot checks show."""
    if right >= GOAL * total:
        return 0
    needed = (GOAL * total - right) / (total - right) * doubted
    return next((number for number, rows in agendas.of(sheet).curve if rows >= needed), None)


def _seconds_each(sheet: Sheet) -> float:
    timed = _asked(sheet).exclude(seconds=None).values_list("seconds", flat=True)[:MOST_TIMED]
    seconds = [min(each or 0, LONGEST_SECONDS) for each in timed]
    return fmean(seconds) if len(seconds) >= FEWEST_TIMED else USUAL_SECONDS
