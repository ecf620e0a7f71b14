import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator import charts
from annotator.services.training import learning_curve
from annotator.services.training.estimates import Point, Proportion
from tests.support.cast import Informant, as_tsv


def curve(*accuracies, sample):
    return [Point(100 * 2**n, Proportion(value, sample)) for n, value in enumerate(accuracies)]


@pytest.mark.parametrize(
    ("points", "verdict"),
    [
        (curve(0.4, 0.5, 0.6, sample=400), "rising"),
        (curve(0.4, 0.43, 0.46, sample=100), "probably rising"),
        (curve(0.6, 0.6, 0.6, sample=2000), "level"),
        (curve(0.6, 0.6, 0.6, sample=40), "unclear"),
        # Early gains do not count.
        (curve(0.1, 0.4, 0.6, 0.6, 0.6, sample=2000), "level"),
    ],
)
def test_the_trend_says_whether_more_names_pay(points, verdict):
    assert learning_curve.trend(points).verdict == verdict


def test_one_point_is_no_trend():
    assert learning_curve.trend(curve(0.5, sample=100)) is None


@given(st.lists(st.tuples(st.integers(0, 10**6), st.floats(0, 1), st.integers(1, 999)), min_size=1))
def test_every_point_and_interval_lies_within_the_axes(points):
    readings = [charts.Reading(x, value, *Proportion(value, n).interval) for x, value, n in points]
    chart = charts.lines("", "", [("", "", readings)])
    for dot in chart.lines[0].dots:
        assert charts.LEFT <= dot.x <= charts.RIGHT
        assert charts.TOP <= dot.y_high <= dot.y_low <= charts.BOTTOM
    assert all(0 <= int(tick.label.rstrip("%")) <= 101 for tick in chart.y_ticks)


def test_an_empty_project_says_what_will_come(lead):
    page = lead.get("overview").text
    assert "There is no model just now" in page
    assert 'class="chart"' not in page


def test_the_dashboard_draws_runs_and_answers(mined, lead, informant):
    mined.runs.update(curve=[[30, 0.2, 90], [60, 0.4, 60], [120, 0.6, 120]])
    informant.tell("Արամ", "Aram", seconds=5)
    page = lead.get("overview")
    figures = page.context["figures"]
    assert figures.trend.gain == pytest.approx(0.2)
    assert [column.count for column in figures.round_charts[1].columns] == [
        round_["mined"] for round_ in mined.mining_run.rounds
    ]
    assert [c.label for c in figures.time_chart.columns if c.count] == ["4–8"]
    assert dict(figures.correspondences)["մ"][0][0] == "m"
    assert page.text.count('class="chart"') == 4
    assert "style=" not in page.text


def test_the_page_is_told_when_its_figures_change(lead, informant):
    def is_told(version):
        return "HX-Trigger" in lead.get("activity", version=version)

    version = lead.get("overview").context["version"]
    assert not is_told(version)
    informant.tell("Արամ", "Aram")
    assert is_told(version)


def test_the_home_card_gives_the_figure_that_the_overview_leads_with(mined, lead, informant):
    def figures():
        pages = lead.client.get("/").text, lead.get("overview").text
        return [re.search(r"(\d+%) (<small>)?right first time", page)[1] for page in pages]

    assert figures() == [f"{mined.model_run.accuracy:.0%}"] * 2
    for number in range(40):
        informant.member.questions.create(
            project=mined, is_random=True, outcome="answered", names_known=mined.model_run.names,
            prediction_was_right=number < 10,
        )  # fmt: skip
    assert figures() == ["25%"] * 2
    # They say nothing of a model that knows a fraction of those names.
    mined.runs.update(names=30, accuracy=0.1)
    assert figures() == ["10%"] * 2


def test_the_overview_speaks_of_nothing_that_has_not_happened(mined, lead):
    page = lead.get("overview").text.lower()
    assert not [w for w in ("spot check", "held out", "none yet", "hard to say") if w in page]


def test_the_overview_says_what_to_do_next(lead, reviewer, armenian):
    def steps(person=lead):
        page = person.get("overview")
        assert page.text.count('class="step') == len(page.context["steps"])
        return page.context["steps"]

    assert (steps(), steps(reviewer)) == (["sheet", "invite", "upload"], [])
    first = Informant.invited_by(lead, "First", agrees=False)
    assert steps() == ["send_link", "upload"]
    first.client.post(first.url("consent"))
    lead.upload("vocabulary", as_tsv(armenian.vocabulary[:5]))
    assert steps() == ["collect"]
    first.tell("Հակոբ", "Hakob")
    Informant.invited_by(lead, "Second").tell("Հակոբ", "Hagop")
    assert (steps(), steps(reviewer)) == (["settle", "collect"], ["settle"])
    lead.save_settings(target=10)
    lead.upload("pairs", as_tsv(armenian.pairs[:10]))
    assert steps() == ["settle", "export"]
