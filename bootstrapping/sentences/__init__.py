"""Find the names in English sentences and write them in another script (Bhalla et al.)."""

from bootstrapping.sentences.glossary import Glossary, Term, read_glossary
from bootstrapping.sentences.marking import Marked, mark
from bootstrapping.sentences.recognisers import Recogniser, load_recogniser
from bootstrapping.sentences.spelling import Name, Rendering, Spelling, render, spell

__all__ = [
    "Glossary",
    "Marked",
    "Name",
    "Recogniser",
    "Rendering",
    "Spelling",
    "Term",
    "load_recogniser",
    "mark",
    "read_glossary",
    "render",
    "spell",
]
