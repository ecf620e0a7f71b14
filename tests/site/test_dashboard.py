import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator import charts
from annotator.services import learning
from annotator.services.estimates import Point, Share


def curve(*accuracies, sample):
    return [Point(100 * 2**n, Share(value, sample)) for n, value in enumerate(accuracies)]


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
    assert learning.trend(points).verdict == verdict


def test_one_point_is_no_trend():
    assert learning.trend(curve(0.5, sample=100)) is None


@given(st.lists(st.tuples(st.integers(0, 10**6), st.floats(0, 1), st.integers(1, 999)), min_size=1))
def test_every_point_and_interval_lies_within_the_axes(points):
    readings = [charts.Reading(x, value, *Share(value, n).interval) for x, value, n in points]
    chart = charts.lines("", "", [("", "", readings)])
    for dot in chart.lines[0].dots:
        assert charts.LEFT <= dot.x <= charts.RIGHT
        assert charts.TOP <= dot.y_high <= dot.y_low <= charts.BOTTOM
    assert all(0 <= int(tick.label.rstrip("%")) <= 101 for tick in chart.y_ticks)


def test_an_empty_project_says_what_will_come(lead):
    page = lead.get("overview").text
    assert "The first model is trained at 10 names" in page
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
