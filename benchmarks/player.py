"""A simulated informant on a phone, who knows some names and pays for every action."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from annotator.models import Question
from annotator.services.questions.replies import Kind, Outcome, Reply
from bootstrapping.protocol.letters import Slot, filled_slots
from bootstrapping.protocol.selection import SHOWN
from bootstrapping.text.likeness import romanised
from bootstrapping.text.scripts import HAN, script_of
from bootstrapping.text.units import units

# A wrong tap lands on the spelling beside the right one, and is never noticed.
WRONG_TAPS = 1 / 20
TAP = 1


@dataclass
class Player:
    spellings: Mapping[str, Sequence[str]]
    rng: random.Random
    # By what they were spent on.
    actions: Counter[str] = field(default_factory=Counter)
    suggestions_read: int = 0
    wrong_taps: float = WRONG_TAPS

    def reply(self, question: Question) -> Reply:
        if question.kind == Kind.LETTER:
            return self._name_for_letter(question)
        if question.kind == Kind.ENGLISH:
            return self._write(question)
        if question.text not in self.spellings:
            return self._pass(Outcome.SKIPPED, "words not known")
        return self._spell(question.text, question.offered, is_box_ready=not question.offered)

    def override_warning(self) -> None:
        self.actions["warnings"] += TAP

    def _pass(self, outcome: str, cost: str) -> Reply:
        self.actions[cost] += TAP
        return Reply(outcome=outcome)

    def _write(self, prompt: Question) -> Reply:
        """Tap a right spelling, or mend a near miss, or type while the suggestions narrow."""
        english, offered, cost = prompt.text.lower(), prompt.offered, "English prompts"
        right = [word for word, spellings in self.spellings.items() if english in spellings]
        if not right:
            return self._pass(Outcome.SKIPPED, "English prompts not known")
        meant, shown = right[0], offered[:SHOWN]
        lower = [word.lower() for word in right]
        if picked := self._tap(shown, lower, cost):
            return Reply(natives=[picked], picked=[prompt.text])
        # An input method gives Han only for whole readings, so there is no letter to mend or match.
        if not _is_han(meant):
            mending = min(
                (_mending(units(near.lower()), units(lower[0])) for near in shown), default=None
            )
            if mending is not None and mending <= _keystrokes(meant):
                self.actions[cost] += TAP + mending + TAP
                return Reply(natives=[meant])
        self.actions[cost] += bool(shown)
        seen = set(shown)
        for length in range(1, 0 if _is_han(meant) else len(meant)):
            narrowed = [text for text in offered if text.lower().startswith(lower[0][:length])]
            new = [text for text in narrowed[:SHOWN] if text not in seen]
            seen.update(new)
            if picked := self._tap(new, lower, cost):
                self.actions[cost] += _keystrokes(meant[:length])
                return Reply(natives=[picked], picked=[prompt.text])
        self.actions[cost] += _keystrokes(meant) + TAP
        return Reply(natives=[meant])

    def _name_for_letter(self, question: Question) -> Reply:
        for word, offered in question.helpers:
            self.suggestions_read += 1
            if word in self.spellings:
                self.actions["letters"] += TAP
                return self._spell(word, offered, is_box_ready=not offered)
        slot = Slot(question.text, "initial" if question.position == "initial" else "inside")
        orthography = question.project.orthography
        for word in self.spellings:
            if question.text in word and slot in filled_slots(orthography, word):
                self.actions["letters"] += _keystrokes(word) + TAP
                return self._spell(word, [], is_box_ready=True)
        return self._pass(Outcome.NO_SUCH_NAME, "letters")

    def _spell(self, word: str, offered: Sequence[str], *, is_box_ready: bool) -> Reply:
        """Tap a right spelling, or mend a near miss, or type while the suggestions narrow."""
        right, shown = self.spellings[word], offered[:SHOWN]
        if picked := self._tap(shown, right):
            return Reply(natives=[word], picked=[picked])
        meant = self.rng.choice(right)
        # Decided from what is on the page, without knowing what typing would bring up.
        mending = min((_mending(near.lower(), meant) for near in shown), default=None)
        if mending is not None and mending <= len(meant):
            self.actions["mending"] += TAP + mending + TAP
            return Reply(natives=[word], spellings=[meant])
        self.actions["typing"] += not is_box_ready
        seen = set(shown)
        for length in range(1, len(meant) + 1):
            self.actions["typing"] += 1
            narrowed = [text for text in offered if text.lower().startswith(meant[:length])]
            new = [text for text in narrowed[:SHOWN] if text not in seen]
            seen.update(new)
            if length < len(meant) and (picked := self._tap(new, right)):
                return Reply(natives=[word], picked=[picked])
        self.actions["typing"] += TAP
        return Reply(natives=[word], spellings=[meant])

    def _tap(self, shown: Sequence[str], right: Sequence[str], cost: str = "picking") -> str | None:
        for row, spelling in enumerate(shown):
            self.suggestions_read += 1
            if spelling.lower() in right:
                self.actions[cost] += TAP
                beside = [*shown[max(row - 1, 0) : row], *shown[row + 1 : row + 2]]
                slips = beside and self.rng.random() < self.wrong_taps
                return self.rng.choice(beside) if slips else spelling
        return None


def _mending(near: Sequence[str], meant: Sequence[str]) -> int:
    """A tap to put the caret at each fault but a last one, its deletions and its letters."""
    return sum(
        (edit.src_end < len(near)) + edit.src_end - edit.src_start + edit.dest_end - edit.dest_start
        for edit in Levenshtein.opcodes(near, meant)
        if edit.tag != "equal"
    )


def _keystrokes(native: str) -> int:
    """Hangul and Ethiopic take a key for each part of a syllable; Han its reading and a choice."""
    return len(romanised(native)) + TAP if _is_han(native) else len(units(native))


def _is_han(native: str) -> bool:
    return any(script_of(character) == HAN for character in native)
