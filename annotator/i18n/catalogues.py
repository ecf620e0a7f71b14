"""Brings the catalogues up to date with the wording, and compiles them. Needs Babel, not gettext.

Run `python -m annotator.i18n.catalogues`, with the codes of any languages to add.
"""

import json
import sys
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, extract, mofile, pofile

from bootstrapping.text.languages import languages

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


def language_names(code: str) -> dict[str, str]:
    """From Unicode's CLDR. A language that it does not name goes by its own name for itself."""
    named = Locale.parse(code).languages
    names = {
        each.name: named.get(each.code.partition("-")[0]) or each.autonym for each in languages()
    }
    return {english: name for english, name in names.items() if name}


def update(code: str) -> None:
    path = path_of(code)
    catalogue = read(code) if path.exists() else Catalog(code, project="Onoma", fuzzy=False)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(code)))
    names = json.dumps(language_names(code), ensure_ascii=False, indent=0)
    (LOCALE / code / "languages.json").write_text(names + "\n", "utf-8")


if __name__ == "__main__":
    for each in sorted({*sys.argv[1:], *(folder.name for folder in LOCALE.glob("*/"))}):
        update(each)
