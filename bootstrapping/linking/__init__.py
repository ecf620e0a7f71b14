"""From native names to the English ones that they may be: titles to link to, or a list's rows."""

from bootstrapping.linking.index import TitleIndex
from bootstrapping.linking.linker import Link, Linker
from bootstrapping.linking.matcher import Match, Matcher, Matches

__all__ = ["Link", "Linker", "Match", "Matcher", "Matches", "TitleIndex"]
