"""Every route of the site, and the rule of access that each must have."""

import re

from django.urls import URLResolver, get_resolver

from annotator.services.access import api_tokens
from annotator.services.projects import sheet_uploads

PUBLIC, LINK, ACCOUNT = "anyone", "whoever has the link", "anyone signed in"
REVIEWER, LEAD, MEMBER = "the project's reviewers", "the project's leads", "the member alone"
READER, WRITER = "any token of the project", "a token that writes"
NO_SUCH_CALL = "nobody"

_NAMES = {
    PUBLIC: "sign-in sign-out health api:openapi-json",
    LINK: "first-run join-team join",
    ACCOUNT: "home password new-project demo",
    REVIEWER: """overview activity review rule undo pair gold classify conflicts suspects settle
        rulings try mark link sentences explain project-font-sheet project-font
        sheets sheet correct-sheet undo-in-sheet lists matches decide-match""",
    LEAD: """train cancel settings delete-project log swaps reverse-swap loans borrow stop-borrowing
        runs compare differences follow-newest restore-model wording
        new-sheet preview-sheet confirm-sheet sheet-options fill-sheet download-sheet remove-sheet
        new-list preview-list list-options start-matching download-matches
        uploads upload confirm-upload remove-upload
        people person reissue revoke role set-aside restore-work erase-person
        export export-download export-tsv export-model api-tokens revoke-api-token
        export-reverse-model
        glossary import-glossary export-glossary clear-glossary new-term term delete-term
        first-term""",
    MEMBER: """question ahead consent profile erase history answer undo-answer change
        font-sheet font service-worker""",
    READER: """api:transliterate api:link api:spell_sentences api:mark api:describe_project
        api:list_runs api:watch_run api:export_pairs api:export_card api:export_model""",
    WRITER: """api:add_pairs api:start_run api:cancel_run api:add_sheet api:list_sheets
        api:watch_sheet api:list_cells api:correct_cell api:download_sheet api:remove_sheet
        api:add_list api:list_lists api:watch_list api:list_matches api:decide_matches
        api:set_teaching api:download_matches api:remove_list""",
    NO_SUCH_CALL: "api:api-root api/",
}
RULES = {name: rule for rule, names in _NAMES.items() for name in names.split()}

_argument = re.compile(r"<(?:\w+:)?(\w+)>")


def every_route(patterns=None, prefix="", namespace=""):
    """Each as (name, route). One without a name is known by its route."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from every_route(pattern.url_patterns, route, inner)
        else:
            yield namespace + pattern.name if pattern.name else route, route


def rule_of(name, method):
    # One address, with two calls.
    if name in ("api:start_run", "api:list_runs"):
        name = "api:start_run" if method == "POST" else "api:list_runs"
    return RULES[name]


def arguments_of(route):
    return set(_argument.findall(route))


def arguments_in(project, lead, informant):
    """Of rows that exist, so that nothing is refused merely for being missing."""
    api_tokens.make(lead.member, "Script", can_write=False)
    swap = project.swaps.create(author=lead.member, side="native", letters={"ա": "բ"})
    sheet = sheet_uploads.read(lead.member, "people.txt", "Անի Սարոյան".encode())
    sheet_uploads.confirm(sheet, lead.member)
    listed = sheet_uploads.read(lead.member, "archive.txt", b"Ani Saroyan", "list", sheet)
    sheet_uploads.confirm(listed, lead.member)
    return {
        "list_id": listed.pk,
        "project_id": project.pk,
        "sheet_id": sheet.pk,
        "member_id": informant.member.pk,
        "question_id": informant.tell("Քսիֆոն", "Xiphon").pk,
        "job_id": project.model_run.job_id,
        "id": project.model_run.job_id,
        "run_id": project.model_run_id,
        "swap_id": swap.pk,
        "upload_id": project.uploads.first().pk,
        "row_id": project.pairs.first().pk,
        "token_id": lead.member.api_tokens.first().pk,
        "term_id": project.glossary.create(native="Սև ծով", english="Black Sea").pk,
        "act": project.entries.first().act,
        "source_id": project.pk,
        "tab": "human",
        "name": "pairs",
        "digest": "none",
        "token": "onoma_" + "x" * 32,
    }


def address(route, arguments):
    return "/" + _argument.sub(lambda found: str(arguments[found[1]]), route)
