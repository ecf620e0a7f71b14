"""What every benchmark shares: its arguments, its data and its verdict."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bootstrapping.files.pairs import read_pairs

LANGUAGES = ("he", "ar", "ko", "zh", "hy", "am", "pa", "hi", "ta")
NAME_SETS = (
    *("ar-people", "bg-people", "bn-places", "he-people", "ja-places"),
    *("km-places", "ko-people", "si-places", "th-places"),
)


@dataclass(eq=False)
class Report:
    data: Path
    missed: int = 0

    def pairs(self, language: str, name: str) -> list[tuple[str, str]]:
        """Of one of the LANGUAGES, or of the NAME_SETS."""
        path = (
            self.data / ("names" if language in NAME_SETS else "pairs") / language / f"{name}.tsv"
        )
        return [(row.native, row.english) for row in read_pairs(path.read_bytes(), str(path)).items]

    def row(self, label: str, cells: Sequence[float | str], digits: int = 1) -> None:
        shown = (cell if isinstance(cell, str) else f"{cell:.{digits}f}" for cell in cells)
        print(f"{label:<44}" + "".join(f"{cell:>8}" for cell in shown), flush=True)

    def at_least(self, label: str, figure: float, target: float, peer: str = "") -> None:
        self._judge(label, figure, f"at least {target:g}", figure >= target, peer)

    def at_most(self, label: str, figure: float, target: float, peer: str = "") -> None:
        self._judge(label, figure, f"at most {target:g}", figure <= target, peer)

    def _judge(self, label: str, figure: float, target: str, met: bool, peer: str) -> None:
        self.missed += not met
        beside = f"; {peer}" if peer else ""
        verdict = "met   " if met else "MISSED"
        print(f"{verdict} {label}: {figure:.4g} (target {target}{beside})", flush=True)


def run(sections: Mapping[str, Callable[[Report], None]], usual: Sequence[str] = ()) -> None:
    """Run the sections that are named, or the usual ones, or all. Exits with 1 on a miss."""
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(sections)}")
    arguments = parser.parse_args()
    if not (arguments.data / "pairs").is_dir():
        parser.error(f"{arguments.data} holds no benchmark data; set DATA to its folder")
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    report = Report(arguments.data.resolve())
    for name in arguments.sections or usual or sections:
        print(f"\n== {name}", flush=True)
        sections[name](report)
    sys.exit(1 if report.missed else 0)
