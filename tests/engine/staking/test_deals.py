from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokersheet_engine.errors import ArgumentError
from pokersheet_engine.staking import markup
from pokersheet_engine.staking.makeup import settle

AMOUNTS = st.decimals(-5000, 5000, places=2)


def test_losses_are_won_back_before_the_split():
    periods = settle([-200.0, -200.0, 1300.0, 150.0, -200.0])
    assert [period.to_player for period in periods] == [0, 0, 450, 75, 0]
    assert [period.makeup for period in periods] == [200, 400, 0, 0, 200]


def test_opening_makeup_and_markup_are_won_back_first():
    first, second = settle([300.0, 900.0], 0.4, 250, markup=1.1, costs=[1000.0, 2000.0])
    assert (first.premium, first.to_player, first.to_backer, first.makeup) == (100, 0, 200, 50)
    assert (second.premium, second.to_player, second.to_backer, second.makeup) == (200, 260, 440, 0)


def test_floats_leave_no_dust_in_makeup():
    assert settle([-0.1, -0.2, 0.3])[-1].makeup == 0


@given(st.lists(AMOUNTS, min_size=1, max_size=12), st.decimals(0, 1, places=2), AMOUNTS.map(abs))
def test_the_player_holds_their_share_of_the_high_water_mark(results, share, opening):
    periods = settle(results, share, opening)
    totals = [sum(results[:count]) - opening for count in range(1, len(results) + 1)]
    assert sum(period.to_player for period in periods) == share * max(0, *totals)
    assert periods[-1].makeup == max(0, *totals) - totals[-1]


@given(st.lists(AMOUNTS, max_size=12))
def test_whole_cents_still_add_up(results):
    cent = Decimal("0.01")
    for period in settle(results, 1 / 3, markup=1.15, costs=[abs(r) for r in results], smallest_coin=cent):
        assert period.premium + period.to_player + period.to_backer == period.result
        assert period.to_player % cent == period.premium % cent == 0


@given(st.floats(0.8, 2))
def test_a_backer_gets_the_price_back_at_the_break_even_roi(price):
    roi = markup.break_even_roi(price)
    assert 0.1 * 1000 * (1 + roi) == pytest.approx(markup.share_price(1000, 0.1, price))
    assert markup.backer_roi(roi, price) == pytest.approx(0)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("markup", lambda: markup.break_even_roi(0.2)),
        ("markup", lambda: markup.break_even_roi(120)),
        ("player_share", lambda: settle([1.0], 50)),
        ("opening_makeup", lambda: settle([1.0], 0.5, -200)),
        ("costs", lambda: settle([1.0], markup=1.2)),
        ("costs", lambda: settle([1.0], markup=1.2, costs=[1.0, 2.0])),
        ("results", lambda: settle([Decimal("NaN")])),
    ],
)
def test_bad_input_is_named(name, call):
    with pytest.raises(ArgumentError, match=f"^{name} "):
        call()
