"""A lead's rewording, instructions and font."""

import hashlib
import struct

from annotator.models import Customisation, Project
from bootstrapping.errors import InputError

# Informants download it once, often over a poor connection.
MAX_FONT_BYTES = 5 * 2**20
FONT_TYPES = {
    b"wOF2": "font/woff2",
    b"wOFF": "font/woff",
    b"OTTO": "font/otf",
    b"true": "font/ttf",
    b"\0\1\0\0": "font/ttf",
}


def of(project: Project) -> Customisation:
    """Unsaved if the lead has changed nothing. The font's bytes are read only when asked for."""
    stored = Customisation.objects.defer("font").filter(project=project).first()
    return stored or Customisation(project=project)


def set_font(customisation: Customisation, name: str, data: bytes) -> None:
    if len(data) > MAX_FONT_BYTES:
        limit = MAX_FONT_BYTES // 2**20
        raise InputError(f"{name} is over {limit} MB. The same font as WOFF2 is much smaller.")
    if data[:4] not in FONT_TYPES:
        raise InputError(f"{name} is not a WOFF2, WOFF, TrueType or OpenType font.")
    if not _is_whole(data):
        raise InputError(f"{name} is cut short. Download it again.")
    customisation.font, customisation.font_name = data, name
    customisation.font_type = FONT_TYPES[data[:4]]
    customisation.font_digest = hashlib.sha256(data).hexdigest()[:16]


def remove_font(customisation: Customisation) -> None:
    customisation.font = b""
    customisation.font_name = customisation.font_type = customisation.font_digest = ""


def _is_whole(font: bytes) -> bool:
    """Whether the file is as long as its header says."""
    try:
        if font.startswith(b"wOF"):
            return bool(struct.unpack_from(">I", font, 8)[0] == len(font))
        [tables] = struct.unpack_from(">H", font, 4)
        ends = [sum(struct.unpack_from(">II", font, 20 + 16 * table)) for table in range(tables)]
    except struct.error:
        return False
    return bool(ends) and max(ends) <= len(font)
