"""Each feature through the site's pages and through the API, with its jobs run at once."""

from collections.abc import Iterable
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from annotator.models import Job
from annotator.services.access import api_tokens
from annotator.services.text import recogniser
from benchmarks.informant_site import run_job
from benchmarks.interface_times.inputs import LANGUAGE, Inputs, table_of
from benchmarks.interface_times.local import Features
from benchmarks.sheet_site import new_lead
from bootstrapping.runtime.parallel import batched

_BATCH = 1000
_TSV = "text/tab-separated-values"


class Project:
    """With a `fast` model from the seeds."""

    def __init__(self, inputs: Inputs, seeds: list[tuple[str, str]]) -> None:
        self.inputs, lead = inputs, new_lead(LANGUAGE)
        self.project, token = lead.project, api_tokens.make(lead, "benchmark", can_write=True)
        self.client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
        assert lead.user
        self.client.force_login(lead.user)
        self.upload("pairs", map("\t".join, seeds))
        self.run(Job.Kind.QUICK)
        recogniser.for_english().join()

    def run(self, kind: Job.Kind) -> None:
        run_job(self.project, kind)

    def get(self, page: str, *arguments: object, **query: str) -> Any:
        return _read(self.client.get(reverse(page, args=[self.project.pk, *arguments]), query))

    def post(self, page: str, *arguments: object, **fields: object) -> Any:
        url = reverse(page, args=[self.project.pk, *arguments])
        return _read(self.client.post(url, fields, follow=True))

    def call(self, route: str, body: object = None, kind: str = "application/json") -> Any:
        url = f"/api/v1/{route}"
        return _read(self.client.post(url, body, kind) if body else self.client.get(url))

    def upload(self, kind: str, lines: Iterable[str]) -> None:
        self.post("uploads", kind=kind, file=_file("\n".join(lines)))
        self.post("confirm-upload", self.project.uploads.latest("pk").pk)
        self.run(Job.Kind.IMPORT)

    def index_titles(self) -> None:
        self.upload("titles", self.inputs.english)
        self.run(Job.Kind.INDEX)

    @property
    def newest_sheet(self) -> int:
        return self.project.sheets.latest("pk").pk


def on_the_site(inputs: Inputs, seeds: list[tuple[str, str]]) -> Features:
    site = Project(inputs, seeds)

    def bring(table: str) -> int:
        site.post("new-sheet", file=_file(table))
        site.post("confirm-sheet", site.newest_sheet)
        return site.newest_sheet

    def fill() -> None:
        sheet = bring(inputs.table)
        site.run(Job.Kind.FILL)
        site.get("download-sheet", sheet)

    def match() -> None:
        sheet = bring(table_of(inputs.sought))
        site.post("new-list", sheet=sheet, file=_file("\n".join(inputs.english)))
        site.post("preview-list", site.newest_sheet, confirm="")
        site.run(Job.Kind.MATCH)
        site.get("download-matches", site.newest_sheet)

    def link() -> None:
        site.index_titles()
        site.get("link", name=inputs.sought[0])

    return {
        "spell": lambda: site.get("try", name=inputs.names[0]),
        "fill": fill,
        "match": match,
        "mark": lambda: site.post("mark", text=inputs.text),
        "link": link,
        "sentences": lambda: site.post("sentences", text=inputs.english_text),
        "upload": lambda: site.upload("pairs", map("\t".join, inputs.pairs)),
        "export": lambda: site.get("export-tsv", "full"),
    }


def in_the_api(inputs: Inputs, seeds: list[tuple[str, str]]) -> Features:
    api = Project(inputs, seeds)

    def in_batches(route: str, field: str, items: Iterable[object]) -> None:
        for batch in batched(items, _BATCH):
            api.call(route, {field: batch})

    def bring(table: str) -> int:
        return int(api.call("sheets?name=table.tsv&column=name", table, _TSV).json()["id"])

    def fill() -> None:
        sheet = bring(inputs.table)
        api.run(Job.Kind.FILL)
        api.call(f"sheets/{sheet}/file")

    def match() -> None:
        route = f"sheets/{bring(table_of(inputs.sought))}/lists?name=english.txt"
        listed = api.call(route, "\n".join(inputs.english), _TSV).json()["id"]
        api.run(Job.Kind.MATCH)
        api.call(f"lists/{listed}/file")

    def link() -> None:
        api.index_titles()
        in_batches("link", "mentions", inputs.sought)

    pairs = [{"native": native, "english": english} for native, english in inputs.pairs]
    return {
        "spell": lambda: in_batches("transliterate", "names", inputs.names),
        "fill": fill,
        "match": match,
        "mark": lambda: api.call("mark", {"texts": [inputs.text], "titles": 0}),
        "link": link,
        "sentences": lambda: api.call("sentences", {"texts": [inputs.english_text]}),
        "upload": lambda: in_batches("pairs", "pairs", pairs),
        "export": lambda: api.call("export?selection=full"),
    }


def first_model() -> None:
    run_job(new_lead(LANGUAGE).project, Job.Kind.QUICK)


def _file(text: str) -> SimpleUploadedFile:
    return SimpleUploadedFile("table.tsv", text.encode())


def _read(response: Any) -> Any:
    body = response.getvalue()
    if response.status_code >= 300 or b'class="errorlist' in body:
        raise RuntimeError(f"{response.request['PATH_INFO']} failed: {body[:2000]!r}")
    return response
