import pytest

from pokersheet_udfs.calling import call
from pokersheet_udfs.cells import CellError


def test_a_pair_that_the_sheet_stored_as_a_number():
    assert call("PK_COMBOS", [77.0]) == 6


def test_two_pairs_that_the_sheet_read_as_a_decimal_are_refused():
    assert call("PK_COMBOS", [22.33]).code == "#VALUE!"


def test_a_bad_hand_in_a_column_spoils_only_its_own_equity():
    (aces,), (bad,) = call("PK_EQUITY", [[["AA"], ["AXs"]], "random"])
    assert aces == pytest.approx(0.852037, abs=1e-6)
    assert isinstance(bad, CellError)
    assert bad.message.startswith('hero has "AXs"')


def test_multiway_equity_lies_like_its_hands():
    assert call("PK_EQUITY_MULTI", [[["AsKs"], ["2c2d"], [None]], "QsJsTs"]) == [[1], [0]]


def test_a_sampled_equity_is_rounded_and_its_detail_says_how_it_was_found():
    hands = ["AsAdKhQh", "random"]
    header, hero, _ = call("PK_EQUITY_DETAIL", [hands])
    detail = dict(zip(header, hero, strict=True))
    assert (detail["Method"], detail["Trials"]) == ("sampled", 500_000)
    assert 0 < detail["Standard error"] < 0.001
    assert call("PK_EQUITY", hands) == round(detail["Equity"], 3)


def test_a_pushing_range_feeds_the_other_functions():
    pushed = call("PK_PUSH_FOLD_RANGE", [10, "SB", 0.1])
    assert call("PK_DEAL_PROB", [pushed]) == pytest.approx(call("PK_PUSH_FOLD", [10, 0.1])[0][1], abs=1e-5)
    chart = call("PK_PUSH_FOLD_CHART", [10, "SB", 0.1])
    assert call("PK_RANGE_GRID", [pushed]) == [pytest.approx(row, abs=1e-4) for row in chart]
