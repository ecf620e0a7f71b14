"""A question as the page shows it."""

import json
from dataclasses import dataclass, field

from annotator.models import Question
from annotator.services import answers, replies
from annotator.services.replies import Reply
from bootstrapping.protocol.selection import SHOWN
from bootstrapping.text.words import token_spans


@dataclass(frozen=True)
class Card:
    question: Question
    reply: Reply
    problem: str = ""
    # Each warning's sentence, with any letters to point at.
    warnings: dict[str, str] = field(default_factory=dict)
    warned: str = ""

    @classmethod
    def of(cls, question: Question) -> "Card":
        """A correction starts from the earlier answer."""
        return cls(question, answers.reply_to(question.corrects) if question.corrects else Reply())

    @property
    def draft(self) -> Reply:
        """What stands in the boxes, and what is ticked."""
        return replies.for_page(self.question, self.reply)

    @property
    def rows(self) -> list[str]:
        """The spellings shown at first. Blank rows wait for those that the page brings up."""
        is_letter = self.question.kind == Question.Kind.LETTER
        offered = replies.offered(self.question, self.reply) if is_letter else self.question.offered
        if not offered and not any(spellings for _, spellings in self.question.helpers):
            return []
        return (offered + [""] * SHOWN)[:SHOWN]

    @property
    def sentence(self) -> tuple[str, str, str]:
        """What comes before the word, the word as it stands there, and what comes after."""
        text, key = self.question.sentence, self.question.project.orthography.key
        for start, stop in token_spans(text):
            if key(text[start:stop]) == self.question.subject:
                return text[:start], text[start:stop], text[stop:]
        return text, "", ""

    @property
    def offers(self) -> str:
        """For the page's script: the spellings on offer for each word or English name."""
        question = self.question
        offers = dict(question.helpers) or {question.text: question.offered}
        return json.dumps(offers, ensure_ascii=False, separators=(",", ":"))

    @property
    def is_correction(self) -> bool:
        """Of an answer that still stands, unlike one that was undone."""
        return bool(self.question.standing_answer)
