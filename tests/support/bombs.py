"""Small files that would fill the memory, read under a cap. Prints what came of each, as JSON."""

import gzip
import io
import json
import resource
import sys
import time
import zipfile

from bootstrapping.errors import InputError
from bootstrapping.files.pairs import read_pairs
from bootstrapping.files.tagged import read_tagged
from bootstrapping.files.titles import read_titles
from bootstrapping.files.words import read_english_names, read_names, read_vocabulary
from bootstrapping.files.workbook import write_workbook

# Above what the process holds at the start, and well below the largest file that is allowed.
HEADROOM = 250 * 2**20
MB = 10**6
CORPUS = b"<TransliterationCorpus>"
ENTITIES = b'<!DOCTYPE a [<!ENTITY e0 "ha">%s]>' % b"".join(
    b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(10)
)


def packed(unit, megabytes, head=b"", tail=b""):
    """Gzip files may be joined, so one megabyte is packed and then repeated."""
    repeated = gzip.compress(unit * (MB // len(unit))) * megabytes
    return gzip.compress(head) + repeated + gzip.compress(tail)


def workbook(part, blocks, method=zipfile.ZIP_DEFLATED):
    real = zipfile.ZipFile(io.BytesIO(write_workbook(["native", "english"], [["Али", "Ali"]])))
    with zipfile.ZipFile(data := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name in set(real.namelist()) - {part}:
            archive.writestr(name, real.read(name))
        with archive.open(part, "w") as member:
            member.writelines(blocks)
    return data.getvalue()


def streamed(data, name):
    return list(read_names(io.BytesIO(data), name))


SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"
READERS = (read_pairs, read_vocabulary, read_english_names, read_titles, read_tagged)
# By name: the readers, the file, and a part of the message that refuses it.
BOMBS = {
    "10 GB of gzip": ([read_vocabulary], lambda: packed(b"a", 10_000), "larger than 400 MB"),
    "300 million rows": (READERS, lambda: packed(b"\n", 300), "rows. Use a part"),
    "an endless line": ([streamed], lambda: packed(b"a", 10_000), "too long"),
    "a long word": (READERS[1:3], lambda: packed(b"a", 20), "longer than 200"),
    "a long title": ([read_titles], lambda: packed(b"ab ", 20), "longer than 300"),
    "a long tagged row": ([read_tagged], lambda: packed(b"ab ", 20), "no entity tag"),
    "a long pair": (
        [read_pairs],
        lambda: packed(b"a", 20, "Али\t".encode()),
        "longer than 200",
    ),
    "millions of cells": ([read_pairs], lambda: packed(b'"11",', 20), "1,000,000 characters"),
    "a line of JSON": ([read_pairs], lambda: packed(b"[],", 20, b'{"a":[', b"1]}"), "longer than"),
    "XML entities": (
        [read_pairs],
        lambda: ENTITIES + CORPUS + b"&e10;</TransliterationCorpus>",
        "DOCTYPE",
    ),
    "deep XML": ([read_pairs], lambda: packed(b"<a>", 20, CORPUS), "deep"),
    "a long XML tag": ([read_pairs], lambda: packed(b'a="" ', 20, CORPUS + b"<a "), "megabyte"),
    "XML spellings": (
        [read_pairs],
        lambda: packed(b"<TargetName/>", 20, CORPUS + b"<Name>"),
        "TargetNames",
    ),
    "a large workbook": (READERS, lambda: workbook(SHEET, [b" " * MB] * 201), "200 MB"),
    "a bzip2 workbook": (
        [read_pairs],
        lambda: workbook(SHEET, [b" " * MB], zipfile.ZIP_BZIP2),
        "not an .xlsx",
    ),
    "workbook entities": (
        [read_pairs],
        lambda: workbook(STYLES, [(ENTITIES + b"<a>&e10;</a>").decode().encode("utf-16")]),
        "DOCTYPE",
    ),
    "workbook elements": (
        [read_pairs],
        lambda: workbook(STYLES, [b"<styleSheet>", *[b"<a/>" * (MB // 4)] * 40]),
        "too intricate",
    ),
}


def outcome(read, data):
    started = time.process_time()
    try:
        read(data, "bomb")
    except (InputError, MemoryError) as error:
        return repr(error), time.process_time() - started
    return "accepted", 0


if __name__ == "__main__":
    files = {name: make() for name, (_, make, _) in BOMBS.items()}
    with open("/proc/self/statm") as statm:
        cap = int(statm.read().split()[0]) * resource.getpagesize() + HEADROOM
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    outcomes = {name: [outcome(r, data) for r in BOMBS[name][0]] for name, data in files.items()}
    json.dump(outcomes, sys.stdout)
