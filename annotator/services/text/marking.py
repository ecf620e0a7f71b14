"""A pasted text with its names marked, typed and spelt in English."""

from __future__ import annotations

from dataclasses import dataclass

from annotator.models import Project, State
from annotator.services.inference import served_models
from annotator.services.names import rankings

# The request waits for the marking. A longer text would also have word vectors trained on it.
MAX_CHARACTERS = 5000


@dataclass(frozen=True)
class Name:
    base: str
    type: str
    spelling: str
    # None for a spelling that people have accepted.
    confidence: float | None


@dataclass(frozen=True)
class MarkedText:
    # The whole text, in order: each stretch with the name that it is, if any.
    pieces: list[tuple[str, Name | None]]
    has_ranking: bool

    @property
    def names(self) -> list[Name]:
        return list({name.base: name for _, name in self.pieces if name}.values())


def mark(project: Project, text: str) -> MarkedText:
    """What people have said of a name counts, even if the model and the ranking are older."""
    from bootstrapping.names import mark_names  # loads NumPy

    model, ranked = served_models.in_use(project), rankings.current(project)
    found = mark_names(text, model, ranked.ranking if ranked else None)
    keys = [project.orthography.key(each.base) for each in found]
    said = list(project.pairs.filter(key__in=keys).order_by("-pk"))
    accepted = {pair.key: pair for pair in said if pair.is_accepted}
    no_names = {pair.key for pair in said if pair.state == State.NOT_A_NAME} - accepted.keys()
    guesses = model.transliterate_all([each.base for each in found])

    pieces: list[tuple[str, Name | None]] = []
    done = 0
    for each, key, best in zip(found, keys, guesses, strict=True):
        if key in no_names:
            continue
        if pair := accepted.get(key):
            name = Name(each.base, pair.name_type or each.type, pair.english, None)
        else:
            name = Name(each.base, each.type, *(best[0] if best else ("", 0.0)))
        pieces += [(text[done : each.start], None), (each.text, name)]
        done = each.stop
    return MarkedText([*pieces, (text[done:], None)], has_ranking=bool(ranked and ranked.sifted))
