from annotator.models.account_invitation import AccountInvitation
from annotator.models.api_token import ApiToken
from annotator.models.customisation import Customisation
from annotator.models.entry import Entry, Origin, Verdict
from annotator.models.erasure import Erasure
from annotator.models.event import Event
from annotator.models.glossary import GlossaryEntry
from annotator.models.job import Job, Worker
from annotator.models.loan import Loan, LoanRecord
from annotator.models.match import MatchDecision
from annotator.models.membership import FirstRunToken, Membership
from annotator.models.mining_part import MiningPart, SharedMining
from annotator.models.pair import NameType, Pair, State
from annotator.models.project import Project, Prompt
from annotator.models.proposal import Band, Proposal
from annotator.models.question import Question
from annotator.models.rate_counter import RateCounter
from annotator.models.reverse_model import ReverseModel
from annotator.models.run import ModelFile, Run
from annotator.models.secret import Secret
from annotator.models.sheet import CellCorrection, Sheet, SheetFile, SheetName, SheetResult
from annotator.models.survey import RankingFile, SurveyFile
from annotator.models.swap import Respelling, Swap
from annotator.models.title_index import TitleIndexFile
from annotator.models.upload import HeldOutPair, PreviewFile, TextFile, Upload, UploadPart

__all__ = [
    "AccountInvitation",
    "ApiToken",
    "Band",
    "CellCorrection",
    "Customisation",
    "Entry",
    "Erasure",
    "Event",
    "FirstRunToken",
    "GlossaryEntry",
    "HeldOutPair",
    "Job",
    "Loan",
    "LoanRecord",
    "MatchDecision",
    "Membership",
    "MiningPart",
    "ModelFile",
    "NameType",
    "Origin",
    "Pair",
    "PreviewFile",
    "Project",
    "Prompt",
    "Proposal",
    "Question",
    "RankingFile",
    "RateCounter",
    "Respelling",
    "ReverseModel",
    "Run",
    "Secret",
    "SharedMining",
    "Sheet",
    "SheetFile",
    "SheetName",
    "SheetResult",
    "State",
    "SurveyFile",
    "Swap",
    "TextFile",
    "TitleIndexFile",
    "Upload",
    "UploadPart",
    "Verdict",
    "Worker",
]
