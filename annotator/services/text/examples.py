"""What Try it offers to someone who cannot type the script."""

from itertools import islice

from annotator.models import Project
from annotator.services.datasets import starter
from annotator.services.names import rankings
from bootstrapping.text.scripts import in_script

ENGLISH_NAMES = ("Maria", "David Smith")
ENGLISH_TEXT = "Maria Smith flew from London to Kenya with David."
_CITIES = ("Berlin", "Madrid", "Toronto")
_NAMES, _SENTENCES, _WORDS_TRIED = 3, 3, 50


def native_names(project: Project) -> list[tuple[str, str]]:
    """Each with its English: well-known cities, or else the project's or its starter's pairs."""
    from bootstrapping.dictionary.gazetteer.places import time_zone_cities  # loads NumPy

    cities = time_zone_cities(project.orthography.language)
    known = [c[:2] for c in cities if c.english in _CITIES and in_script(c.native, project.script)]
    own = project.pairs.accepted().order_by("pk").values_list("native", "english")
    return known or list(own[:_NAMES]) or [pair[:2] for pair in starter.pairs(project)[:_NAMES]]


def native_text(project: Project) -> str:
    """Sentences of the project's own text, or else a few names."""
    ranked = rankings.current(project)
    found = (entry.sentence for entry in islice(ranked.ranking, _WORDS_TRIED)) if ranked else ()
    sentences = list(dict.fromkeys(filter(None, found)))[:_SENTENCES]
    return "\n".join(sentences) or ", ".join(native for native, _ in native_names(project))
