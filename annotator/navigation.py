"""The tabs of a project, and the pages under each."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse


@dataclass(frozen=True)
class Page:
    label: str
    route: str
    arguments: tuple[str, ...] = ()
    is_for_reviewers: bool = False


TABS = {
    "Overview": [Page("Overview", "overview", is_for_reviewers=True)],
    "Spreadsheets": [
        Page("Fill in", "sheets", is_for_reviewers=True),
        Page("Match", "lists", is_for_reviewers=True),
    ],
    "People": [Page("Members", "people"), Page("Wording", "wording")],
    "Uploads": [Page("Files", "uploads"), Page("Glossary", "glossary")],
    "Review": [Page("Review", "review", ("human",), is_for_reviewers=True)],
    "Model": [Page("Try it", "try", is_for_reviewers=True), Page("Runs", "runs")],
    "Export": [Page("Downloads", "export"), Page("API", "api-tokens")],
}
# These have no tab. The masthead leads to them, and they to each other.
SETTINGS = [
    Page("Project", "settings"),
    Page("Letter swaps", "swaps"),
    Page("Borrowing", "loans"),
    Page("Log", "log"),
]


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


@dataclass(frozen=True)
class Navigation:
    tabs: list[Link]
    # Those of the current tab.
    pages: list[Link]
    settings: list[Link]

    @property
    def is_in_settings(self) -> bool:
        return any(link.is_current for link in self.settings)


def at(path: str, project_id: int, *, is_lead: bool) -> Navigation:
    """With only what the person may open."""

    def links(pages: list[Page]) -> list[Link]:
        urls = {
            page.label: reverse(page.route, args=[project_id, *page.arguments])
            for page in pages
            if is_lead or page.is_for_reviewers
        }
        return [Link(label, url, _section(url) == _section(path)) for label, url in urls.items()]

    tabs: list[Link] = []
    current: list[Link] = []
    for label, pages in TABS.items():
        if offered := links(pages):
            if is_current := any(link.is_current for link in offered):
                current = offered
            tabs.append(Link(label, offered[0].url, is_current))
    return Navigation(tabs, current, links(SETTINGS))


def _section(path: str) -> list[str]:
    """The first part of a path within a project: people, of /projects/7/people/2/."""
    return path.split("/")[3:4]
