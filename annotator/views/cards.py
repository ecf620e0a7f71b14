"""A question as the page shows it."""

import json
from dataclasses import dataclass, field
from functools import cached_property

from annotator.models import Question
from annotator.services.questions import answers, replies
from annotator.services.questions.replies import Reply
from bootstrapping.protocol.form import spellings_in
from bootstrapping.protocol.selection import SHOWN
from bootstrapping.text.words import token_spans


@dataclass(frozen=True)
class Card:
    question: Question
    reply: Reply
    # The answer that saving would replace, unless it has been undone.
    earlier: Question | None = None
    # A key of annotator.i18n.wording.
    problem: str = ""
    # Each warning's code, with any letters to point at.
    warnings: dict[str, str] = field(default_factory=dict)
    warned: str = ""

    @classmethod
    def of(cls, question: Question) -> "Card":
        """A correction starts from the earlier answer."""
        earlier = question.corrects
        return cls(question, answers.reply_to(earlier) if earlier else Reply(), earlier)

    @property
    def draft(self) -> Reply:
        """What stands in the boxes, and what is ticked."""
        return replies.for_page(self.question, self.reply)

    @property
    def state(self) -> str:
        """For the page's script: the draft, as it would be posted."""
        draft = self.draft
        if draft == Reply():
            return ""
        fields = {"native": draft.natives, "english": draft.spellings, "picked": draft.picked}
        return _json(fields | {"shown": draft.shown, "outcome": draft.outcome})

    @property
    def separated(self) -> str:
        """For the page's script: the typed spellings one to a box, if a box held several."""
        is_prompt = self.question.kind == Question.Kind.ENGLISH
        typed = self.draft.natives if is_prompt else self.draft.spellings
        apart = [spelling for text in typed for spelling in spellings_in(text)]
        return _json(apart) if len(apart) > len(typed) else ""

    @property
    def rows(self) -> list[str]:
        """The spellings shown at first. Blank rows wait for those that the page brings up."""
        offered = replies.offered(self.question, self.reply)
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
        return _json(dict(question.helpers) or {question.text: question.offered})

    @cached_property
    def standing(self) -> Question | None:
        """The answer that saving would replace, with its spellings."""
        if not self.earlier:
            return None
        return answers.given_by(self.earlier.member).filter(pk=self.earlier.pk).first()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
