"""100,000 different names of two words, from the upload to the download, with `fast`."""

import random
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from annotator.models import Job, Upload
from annotator.services.exports import sheet_files
from annotator.services.projects import uploads
from annotator.services.sheets import corrections, filled, progress
from benchmarks.informant_site import by_word, run_job
from benchmarks.report import Report
from benchmarks.sheet_site import bring, new_lead
from bootstrapping.files.pairs import PairRow
from bootstrapping.files.reading import Reading

ROWS = 100_000


def measure(report: Report) -> None:
    lead, seconds = new_lead("hy"), dict[str, float]()
    seeds = Reading([PairRow(*pair) for pair in report.pairs("hy", "seeds")], [], [])
    uploads.confirm(uploads.preview(lead, Upload.Kind.PAIRS, "Seeds", seeds))
    run_job(lead.project, Job.Kind.QUICK)
    words, rng = list(by_word(report.pairs("hy", "answers"))), random.Random(0)
    places = (divmod(at, len(words)) for at in rng.sample(range(len(words) ** 2), ROWS))
    names = [f"{words[first]} {words[last]}" for first, last in places]
    report.row("different words", [len(words)], digits=0)

    @contextmanager
    def timed(step: str) -> Iterator[None]:
        start, used = time.perf_counter(), time.process_time()
        yield
        seconds[step] = time.perf_counter() - start
        report.row(step, [seconds[step], time.process_time() - used])

    report.row("", ["seconds", "of CPU"])
    with timed("preview and confirm"):
        sheet = bring(lead, names)
    with timed("fill, and choose the questions"):
        run_job(lead.project, Job.Kind.FILL)
    with timed("download"):
        sheet_files.filled_in(sheet)
    total = sum(seconds.values())
    with timed("then: correct a name everywhere, and count"):
        corrections.everywhere(lead, sheet, 2, 1, "Aram Saroyan")
        progress.of(sheet, filled.require(sheet))
    report.at_most(f"seconds for {ROWS:,} rows", total, 30)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report.at_most("peak GB", peak / (2**30 if sys.platform == "darwin" else 2**20), 1)
