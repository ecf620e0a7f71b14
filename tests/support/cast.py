"""People who use the site through its pages, and a worker's loop without the broker."""

from html import unescape
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from annotator import tasks
from annotator.models import Job
from annotator.services.jobs import job_queue
from tests.support.server import PASSWORD

HTMX = {"HX-Request": "true"}


def as_tsv(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()


def work():
    """Run every job that is due."""
    while Job.objects.filter(state="queued", dispatched_at=None, due_at__lte=timezone.now()):
        job_queue.dispatch_next(tasks.run_job)


def states(project):
    return {(pair.native, pair.english): pair.state for pair in project.pairs.all()}


def told(response):
    """The page's messages, as they read."""
    return [unescape(strip_tags(str(message))).strip() for message in response.context["messages"]]


class Lead:
    def __init__(self, member):
        self.member, self.project = member, member.project
        self.client = Client()
        self.client.force_login(member.user)

    def url(self, name, /, *args, **query):
        return reverse(name, args=[self.project.pk, *args], query=query)

    def get(self, name, /, *args, **query):
        return self.client.get(self.url(name, *args, **query))

    def post(self, name, /, *args, query=None, **data):
        return self.client.post(self.url(name, *args, **query or {}), data, follow=True)

    def preview(self, kind, data, name="names.tsv"):
        return self.post("uploads", kind=kind, file=SimpleUploadedFile(name, data))

    def upload(self, kind, data):
        upload = self.preview(kind, data).context["upload"]
        self.post("confirm-upload", upload.pk)
        return upload

    def preview_sheet(self, data, name="people.csv"):
        return self.post("new-sheet", file=SimpleUploadedFile(name, data))

    def add_sheet(self, data, name="people.csv"):
        sheet = self.preview_sheet(data, name).context["sheet"]
        self.post("confirm-sheet", sheet.pk)
        sheet.refresh_from_db()
        return sheet

    def rule(self, tab, query=None, **data):
        self.project.refresh_from_db()
        return self.post(
            "rule", tab, query=query, **{"run": str(self.project.mining_run_id)} | data
        )

    def export(self, name):
        return [line.split("\t") for line in self.get("export-tsv", name).text.splitlines()]

    def marks(self):
        """The type and gold mark of each pair in the full export that has either."""
        return {
            (row[0], row[1]): (row[5], row[6]) for row in self.export("full")[1:] if any(row[5:])
        }

    def save_settings(self, **changes):
        form = self.get("settings").context["form"]
        return self.post("settings", **{field.name: field.value() for field in form} | changes)

    def save_constraints(self, **changes):
        """Confidence is in percent, as on the page."""
        form = self.get("runs").context["form"]
        return self.post("runs", **{field.name: field.value() or "" for field in form} | changes)

    def recruit(self, username, role):
        """A reviewer or another lead, who follows their link and makes an account."""
        invitation = self.post("people", name=username, role=role).context
        account = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        Client().post(urlsplit(invitation["link"]).path, account)
        invitation["invited"].refresh_from_db()
        return Lead(invitation["invited"])


class Informant:
    def __init__(self, member, link):
        self.member, self.link = member, urlsplit(link).path
        self.client = Client()

    @classmethod
    def invited_by(cls, lead, name, agrees=True):
        invitation = lead.post("people", name=name).context
        informant = cls(invitation["invited"], invitation["link"])
        informant.client.get(informant.link)
        if agrees:
            informant.client.post(informant.url("consent"))
        return informant

    def url(self, name, *args):
        return reverse(name, args=[self.member.pk, *args])

    def page(self):
        return self.client.get(self.url("question"))

    def ask(self):
        return self.page().context["question"]

    def answer(self, question, **data):
        return self.client.post(self.url("answer", question.pk), data, headers=HTMX)

    def tell(self, word, *spellings, asked=None, **data):
        """Answer a question about this word, whatever the stream would have asked."""
        project = self.member.project
        fields = {"kind": "verify", "subject": project.orthography.key(word), **(asked or {})}
        question = self.member.questions.create(project=project, text=word, **fields)
        assert self.insist(question, english=spellings, **data).status_code == 200
        return question

    def insist(self, question, **data):
        """Answer, and override any warning."""
        response = self.answer(question, **data)
        if warned := response.context.get("warned"):
            return self.answer(question, warned=warned, **data)
        return response

    def reopen(self, question):
        return self.client.get(self.url("change", question.pk), headers=HTMX).context["question"]
