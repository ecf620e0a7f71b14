"""Brings the catalogues up to date with the wording, and compiles them. Needs Babel, not gettext.

Run `python -m annotator.catalogues`, with the codes of any languages to add.
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

PACKAGE = Path(__file__).parent
LOCALE = PACKAGE / "locale"


def template() -> Catalog:
    catalogue = Catalog()
    for _, sentence, *_ in extract.extract_from_file("python", PACKAGE / "wording.py"):
        catalogue.add(sentence)
    return catalogue


def path_of(code: str) -> Path:
    return LOCALE / code / "LC_MESSAGES" / "django.po"


def read(code: str) -> Catalog:
    with path_of(code).open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(data := BytesIO(), catalogue)
    return data.getvalue()


def update(code: str) -> None:
    path = path_of(code)
    catalogue = read(code) if path.exists() else Catalog(code, project="Onoma", fuzzy=False)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(code)))


if __name__ == "__main__":
    for each in sorted({*sys.argv[1:], *(folder.name for folder in LOCALE.glob("*/"))}):
        update(each)
