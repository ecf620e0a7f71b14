"""The geometry of the charts that templates/charts/ draw as SVG."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

WIDTH, HEIGHT = 380, 190
LEFT, RIGHT, TOP, BOTTOM = 40, 366, 14, 152
TICKS = 4


class Reading(NamedTuple):
    """A fraction and its interval, at some place along the axis."""

    x: float
    value: float
    low: float
    high: float


class Tick(NamedTuple):
    at: float
    label: str


class Dot(NamedTuple):
    x: float
    y: float
    y_low: float
    y_high: float
    reading: Reading


@dataclass(frozen=True)
class Line:
    label: str
    style: str
    dots: list[Dot]

    @property
    def path(self) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots)

    @property
    def band(self) -> str:
        upper = [f"{dot.x},{dot.y_high}" for dot in self.dots]
        return " ".join(upper + [f"{dot.x},{dot.y_low}" for dot in reversed(self.dots)])


@dataclass(frozen=True)
class Column:
    x: float
    y: float
    width: float
    height: float
    middle: float
    label: str
    count: int
    is_marked: bool


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    lines: Sequence[Line] = ()
    columns: Sequence[Column] = ()

    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM
    middle = (LEFT + RIGHT) // 2


def lines(
    title: str, x_label: str, series: Sequence[tuple[str, str, Sequence[Reading]]]
) -> Chart | None:
    """From each line's label, style and readings. None if there is nothing to draw."""
    readings = [reading for *_, some in series for reading in some]
    if not readings:
        return None
    xs = _ticks(0, max(reading.x for reading in readings))
    ys = _ticks(100 * min(r.low for r in readings), 100 * max(r.high for r in readings))
    across, up = _scale(xs, LEFT, RIGHT), _scale(ys, BOTTOM, TOP)

    def dot(r: Reading) -> Dot:
        return Dot(across(r.x), up(100 * r.value), up(100 * r.low), up(100 * r.high), r)

    return Chart(
        title,
        x_label,
        [Tick(across(x), f"{x:,}") for x in xs],
        [Tick(up(y), f"{y}%") for y in ys],
        lines=[Line(label, style, list(map(dot, some))) for label, style, some in series if some],
    )


def columns(
    title: str, x_label: str, counts: Sequence[tuple[str, int]], marked: str | None = None
) -> Chart | None:
    """With `marked`, that column stands out."""
    if not any(count for _, count in counts):
        return None
    ys = _ticks(0, max(count for _, count in counts))
    up, slot = _scale(ys, BOTTOM, TOP), (RIGHT - LEFT) / len(counts)
    width = round(min(0.7 * slot, 48), 1)
    drawn = []
    for place, (label, count) in enumerate(counts):
        middle, top = round(LEFT + slot * (place + 0.5), 1), up(count)
        box = round(middle - width / 2, 1), top, width, round(BOTTOM - top, 1)
        drawn.append(Column(*box, middle, label, count, marked in (None, label)))
    x_ticks = [Tick(column.middle, column.label) for column in drawn]
    y_ticks = [Tick(up(y), f"{y // 1000}k" if ys[1] >= 1000 else f"{y:,}") for y in ys]
    return Chart(title, x_label, x_ticks, y_ticks, columns=drawn)


def _ticks(low: float, high: float) -> list[int]:
    """Round whole numbers that enclose the range."""
    rough = max((high - low) / (TICKS + 1), 1)
    power: int = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(round(high / step, 6)), first + 1) + 1)]


def _scale(ticks: Sequence[int], start: float, end: float) -> Callable[[float], float]:
    low, high = ticks[0], ticks[-1]
    return lambda value: round(start + (end - start) * (value - low) / (high - low), 1)
