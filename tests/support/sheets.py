"""A small register of people, and ways to fill it in and read it back."""

import csv
import io

from annotator import tasks
from annotator.models import Job
from annotator.services.jobs import job_queue

# Rows 2 to 9. Three people share a family name, and one is listed twice.
REGISTER = """id,name,English,diagnosis
007,Արամ Սարոյան,Aram Saroyan,asthma
008,Անի Խաչատուրյանց,,measles
009,,,
010,John Smith,,gout
011,Գոռ Խաչատուրյանց,,
012,Լիլիթ Խաչատուրյանց,,=1+1
013,Գոռ Խաչատուրյանց,,
014,Նարե Սարոյան,,
"""


def run(project, kind):
    """Only the job of this kind that is waiting, and at once."""
    job = project.jobs.get(kind=kind, state=Job.State.QUEUED)
    job_queue.run(job.pk, "test", tasks.WORK)
    job.refresh_from_db()
    assert job.state == Job.State.DONE, job.message
    project.refresh_from_db()


def fill(project):
    run(project, Job.Kind.FILL)


def downloaded(lead, sheet):
    return list(csv.DictReader(io.StringIO(lead.get("download-sheet", sheet.pk).text)))


def shown(person, sheet, **query):
    """The page's cells, by row."""
    return {cell.row: cell for cell, _ in person.get("sheet", sheet.pk, **query).context["cells"]}


def correct(person, sheet, row, spelling, scope):
    return person.post("correct-sheet", sheet.pk, row=row, column=1, spelling=spelling, scope=scope)
