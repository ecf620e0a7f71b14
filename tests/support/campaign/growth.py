"""How each piece of the site's work grows when the project is ten times the usual size."""

import logging
import os
import tempfile

import django
from django.core.management import call_command

from benchmarks.report import Report

# A piece of work is either about the whole project, or about a fixed amount of it.
# Both bounds leave room for noise, and the second for indexes that deepen.
WHOLE, FIXED = 13, 3


def measure(report: Report) -> None:
    with tempfile.TemporaryDirectory(prefix="onoma-growth-") as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"ONOMA_DATA": folder, "DJANGO_SETTINGS_MODULE": "annotator.settings"}
        django.setup()
        logging.getLogger("annotator").setLevel(logging.WARNING)
        call_command("migrate", verbosity=0)
        compare(report)


def compare(report: Report) -> None:
    from tests.support.campaign.sized_project import USUAL, SizedProject  # reads the site's models

    SizedProject(USUAL // 10).import_lists()  # Loads the readers.
    usual, large = (SizedProject(USUAL * times).timings() for times in (1, 10))
    report.row("milliseconds", ["usual", "× 10", "ratio"])
    worst = {WHOLE: 0.0, FIXED: 0.0}
    for (label, is_whole), seconds in usual.items():
        ratio = large[label, is_whole] / seconds
        report.row(label, [1000 * seconds, 1000 * seconds * ratio, ratio])
        bound = WHOLE if is_whole else FIXED
        worst[bound] = max(worst[bound], ratio)
    report.at_most("largest ratio, of work on the whole project", worst[WHOLE], WHOLE)
    report.at_most("largest ratio, of work on a fixed amount", worst[FIXED], FIXED)
