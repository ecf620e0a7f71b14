"""JSON Lines: one object for each pair."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from bootstrapping.errors import InputError
from bootstrapping.files.reading import COMMENT, MAX_ROW_LENGTH, TOO_LONG
from bootstrapping.files.table import Record, xml_safe

_COMMENTS = ("#", "//", "```")
_opening = re.compile(r'\s*(\[\s*)?\{\s*"')


def is_json(lines: list[str]) -> bool:
    return _opening.match(" ".join(line[:100] for line in _first_lines(lines))) is not None


def read_json_lines(lines: Iterable[str]) -> Iterator[Record]:
    return (_record(number, line) for number, line in enumerate(lines, 1) if line.strip())


def require_json_lines(lines: list[str], name: str) -> None:
    first = _first_lines(lines)[0]
    if first.startswith("[") or first == "{":
        raise InputError(
            f"{name} is JSON, but not JSON Lines. Put one object on each line, as jq -c '.[]' does."
        )


def write_json_lines(objects: Iterable[Mapping[str, object]]) -> bytes:
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in objects).encode()


def _first_lines(lines: list[str]) -> list[str]:
    filled = filter(None, map(str.strip, lines))
    return list(islice((line for line in filled if not line.startswith(_COMMENTS)), 3))


def _record(number: int, line: str) -> Record:
    if len(line) > MAX_ROW_LENGTH:
        return Record(number, {}, TOO_LONG, [line[:MAX_ROW_LENGTH]])
    line = line.strip().lstrip("\ufeff").removesuffix(",")
    try:
        found = json.loads(line, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        fault = COMMENT if line.startswith(_COMMENTS) else "not a complete JSON object"
        return Record(number, {}, fault, [line])
    # An escape can stand for what no text or database holds.
    safe = xml_safe if "\\u" in line else str
    return Record(
        number, {safe(k): safe(v) if isinstance(v, str) else "" for k, v in found.items()}
    )
