from annotator.models.entry import Entry, Origin, Verdict
from annotator.models.job import Job, Worker
from annotator.models.membership import FirstRunToken, Membership
from annotator.models.pair import Pair, State
from annotator.models.project import Project, Prompt
from annotator.models.proposal import Band, Proposal
from annotator.models.question import Question
from annotator.models.run import ModelFile, Run
from annotator.models.upload import Upload

__all__ = [
    "Band",
    "Entry",
    "FirstRunToken",
    "Job",
    "Membership",
    "ModelFile",
    "Origin",
    "Pair",
    "Project",
    "Prompt",
    "Proposal",
    "Question",
    "Run",
    "State",
    "Upload",
    "Verdict",
    "Worker",
]
