"""JSON Lines: one object for each pair."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from bootstrapping.errors import InputError
from bootstrapping.files.columns import heading_role
from bootstrapping.files.reading import COMMENT, MAX_ROW_LENGTH, TOO_LONG, Record

_COMMENTS = ("#", "//", "```")
_opening = re.compile(r'\s*(\[\s*)?\{\s*"')
_role = lru_cache(maxsize=100)(heading_role)


def is_json(lines: list[str]) -> bool:
    return _opening.match(" ".join(line[:100] for line in _first_lines(lines))) is not None


def read_json_lines(lines: list[str], name: str) -> Iterator[Record]:
    first = _first_lines(lines)[0]
    if first.startswith("[") or first == "{":
        raise InputError(
            f"{name} is JSON, but not JSON Lines. Put one object on each line, as jq -c '.[]' does."
        )
    return (_record(number, line) for number, line in enumerate(lines, 1) if line.strip())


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
    # A key that is the role's own name wins over one that only suggests it, such as "source".
    keys = {_role(key): key for key in sorted(found, key=lambda key: key.lower() == _role(key))}
    values = {role: found[key] for role, key in keys.items() if role}
    if not {"native", "english"} <= values.keys():
        return Record(number, {}, 'no "native" and "english" keys', [line])
    for role, value in values.items():
        if value is not None and not isinstance(value, str):
            return Record(number, {}, f'"{keys[role][:30]}" is not one piece of text', [line])
    return Record(number, {role: text for role, text in values.items() if text is not None})
