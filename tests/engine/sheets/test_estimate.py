from bootstrapping.sheets.estimate import Check, rows_right


def checks(confidence, right, wrong, weight=1):
    return [Check(confidence, each, weight) for each in [True] * right + [False] * wrong]


def test_with_no_check_the_model_is_believed_within_a_wide_interval():
    expected, low, high = rows_right({0.5: 1000}, [])
    assert round(expected) == 500
    assert high - low > 600


def test_checks_overrule_a_model_that_is_too_sure():
    expected, low, high = rows_right({0.9: 1000}, checks(0.9, 120, 80))
    assert low < 600 < expected < high < 700


def test_checks_of_little_weight_narrow_the_interval_less():
    full, light = (rows_right({0.5: 1000}, checks(0.5, 50, 50, weight)) for weight in (1, 0.3))
    assert light.low < full.low < full.high < light.high


def test_no_rows_are_none_right():
    assert rows_right({}, checks(0.5, 1, 1)) == (0, 0, 0)
