"""Find the names in English sentences and write them in another script (Bhalla et al.)."""

from bootstrapping.names.glossary import Term
from bootstrapping.names.spelling import Spelling
from bootstrapping.sentences.glossary import Glossary, read_glossary
from bootstrapping.sentences.marking import Marked, mark
from bootstrapping.sentences.spelling import Name, Rendering, render, spell
from bootstrapping.tagging.recognisers import Recogniser, load_recogniser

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
