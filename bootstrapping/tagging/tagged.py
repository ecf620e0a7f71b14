"""Labelled text, as the three tasks need it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bootstrapping.errors import InputError
from bootstrapping.tagging.spans import spans_of


class Sentence(NamedTuple):
    words: Sequence[str]
    entities: Sequence[str] = ()  # IOB2
    morphology: Sequence[str] = ()  # the part of speech and the features: NOUN|Case=Dat

    def tags(self, task: str) -> Sequence[str]:
        if task not in ("entities", "morphology"):
            raise InputError(f"A tagger's task is entities or morphology, not “{task}”.")
        tags = self.entities if task == "entities" else self.morphology
        if len(tags) != len(self.words):
            raise InputError(f"The words are not tagged for {task}.")
        return tags


class Mention(NamedTuple):
    text: str
    type: str


def mentions_of(sentences: Iterable[Sentence]) -> list[Mention]:
    """The distinct tagged spans."""
    found = (
        Mention(" ".join(sentence.words[start:stop]), kind)
        for sentence in sentences
        for start, stop, kind in spans_of(sentence.tags("entities"))
    )
    return list(dict.fromkeys(found))
