"""Candidates for entity linking: from a native mention to the English titles that it may name."""

from bootstrapping.linking.index import TitleIndex
from bootstrapping.linking.linker import Link, Linker

__all__ = ["Link", "Linker", "TitleIndex"]
