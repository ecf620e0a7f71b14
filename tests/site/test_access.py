"""Every route of a project and of an informant, tried by those who have no right to it."""

import uuid

from django.urls import reverse

from annotator.urls import answering, leading, sharing

ARGUMENTS = {"tab": "human", "act": uuid.uuid4(), "name": "pairs"}
IN_A_PROJECT = leading.in_a_project + answering.in_a_project + sharing.in_a_project
FOR_REVIEWERS = {
    *("overview", "activity", "review", "rule", "undo", "pair", "gold", "try", "explain"),
    *("conflicts", "suspects", "settle", "project-font-sheet", "project-font"),
    *("classify", "mark", "link"),
}


def every_url(patterns, **owner):
    for pattern in patterns:
        kwargs = {name: ARGUMENTS.get(name, 1) for name in pattern.pattern.converters}
        yield reverse(pattern.name, kwargs=kwargs | owner)


def test_a_project_is_hidden_from_all_but_its_lead(project, outsider, informant, stranger):
    for url in every_url(IN_A_PROJECT, project_id=project.pk):
        for method in ("get", "post"):
            assert getattr(outsider.client, method)(url).status_code in (404, 405), url
            for client in (stranger, informant.client):
                response = getattr(client, method)(url)
                assert response.status_code == 405 or response.url.startswith("/sign-in/"), url


def test_a_reviewer_reaches_the_review_pages_and_no_others(project, reviewer):
    for route, url in zip(
        IN_A_PROJECT, every_url(IN_A_PROJECT, project_id=project.pk), strict=True
    ):
        statuses = {reviewer.client.get(url).status_code, reviewer.client.post(url).status_code}
        if route.name in FOR_REVIEWERS:
            assert 403 not in statuses, url
        else:
            assert statuses - {405} == {403}, url


def test_nobody_answers_as_someone_else(informant, colleague, lead, stranger):
    informant.ask()
    for url in every_url(answering.for_members, member_id=informant.member.pk):
        for client in (stranger, colleague.client, lead.client):
            assert client.get(url).status_code in (404, 405), url
            assert client.post(url).status_code in (404, 405), url


def test_a_question_belongs_to_the_person_asked(informant, colleague):
    assert colleague.answer(informant.ask(), outcome="skipped").status_code == 404


def test_rows_of_another_project_are_out_of_reach(lead, outsider, informant):
    upload = lead.upload("pairs", "Արամ\tAram\n".encode())
    pair = lead.project.pairs.get()
    assert outsider.get("pair", "human", pair.pk).status_code == 404
    assert outsider.post("remove-upload", upload.pk).status_code == 404
    assert outsider.post("revoke", informant.member.pk).status_code == 404
    assert outsider.post("set-aside", lead.member.pk).status_code == 404
    outsider.rule("human", reject=pair.pk)
    outsider.post("settle", shown=pair.pk, none="")
    outsider.post("gold", selected=pair.pk)
    assert lead.project.pairs.values_list("state", "is_gold").get() == ("typed", False)
    assert [p.pk for p in outsider.client.get("/").context["projects"]] == [outsider.project.pk]


def test_pages_forbid_inline_script_and_other_sites(lead):
    assert "default-src 'self'" in lead.get("overview")["Content-Security-Policy"]


def test_a_null_character_is_refused(lead):
    assert lead.get("review", "human", q="a\0").status_code == 400
