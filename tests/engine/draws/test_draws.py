import math
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pokersheet_engine.draws import andar_bahar, keno
from pokersheet_engine.draws.hypergeometric import first_match, hypergeometric
from pokersheet_engine.draws.survival import stake_to_last, survival
from pokersheet_engine.errors import ArgumentError, WorkLimitError

RACES = Counter(matches[0] for matches in combinations(range(1, 52), 3))


@given(st.integers(0, 62), st.integers(0, 60), st.integers(0, 60), st.integers(60, 90) | st.just(5000))
def test_the_hypergeometric_matches_scipy(hits, picks, drawn, population):
    expected = stats.hypergeom.pmf(np.arange(hits + 1), population, picks, drawn)
    assert hypergeometric(hits, picks, drawn, population) == pytest.approx(expected[-1], rel=1e-9, abs=0)
    assert hypergeometric(hits, picks, drawn, population, True) == pytest.approx(
        expected.sum(), rel=1e-9, abs=0
    )


def test_the_far_tail_is_exact():
    assert hypergeometric(20, 20, 20, 80) == 1 / 3_535_316_142_212_174_320


def test_all_forty_keno_tables_return_about_99_percent():
    levels = ("classic", "LOW", " Medium", "high")
    returns = [keno.keno_return(keno.pay_table(level, picks)) for level in levels for picks in range(1, 11)]
    assert (round(min(returns), 4), round(max(returns), 4)) == (0.9865, 0.9907)


def test_keno_by_making_every_draw():
    pays = [0.5, 0, 1, 12]
    paid = np.array([pays[sum(ball < 3 for ball in draw)] for draw in combinations(range(12), 5)])
    found = [measure(pays, 12, 5) for measure in (keno.keno_return, keno.keno_sd, keno.keno_beat)]
    assert found == pytest.approx([paid.mean(), paid.std(), (paid > 1).mean()])


def test_andar_bahar_by_placing_the_three_matches_everywhere():
    assert [first_match(k) for k in range(1, 54)] == pytest.approx([RACES[k] / 20825 for k in range(1, 54)])
    andar = sum(count for card, count in RACES.items() if card % 2) / 20825
    assert [andar_bahar.side_probability(side) for side in ("Andar", "bahar")] == pytest.approx(
        [andar, 1 - andar]
    )


def test_a_boosted_bucket_from_its_five_results():
    hit = sum(RACES[card] for card in range(6, 11)) / 20825
    chances = [1 - hit, *(hit * boost for boost in (0.8, 0.13, 0.05, 0.02))]
    paid = [0, 3.4, 6.8, 10.2, 17]
    assert andar_bahar.bucket_return(6, 10, 3.4) == pytest.approx(np.dot(chances, paid))
    assert andar_bahar.bucket_sd(6, 10, 3.4) ** 2 == pytest.approx(np.cov(paid, aweights=chances, ddof=0))
    assert andar_bahar.bucket_sd(1, 51, 2, boosted=False) == pytest.approx(0, abs=1e-7)


def played_out(pays, chances, budget, rounds):
    """Every balance in exact fractions, round by round."""
    balances = {Fraction(str(budget)): 1.0}
    for _ in range(rounds):
        able = {balance: chance for balance, chance in balances.items() if balance >= 1}
        balances = Counter()
        for balance, reached in able.items():
            for pay, chance in zip(pays, chances, strict=True):
                balances[balance - 1 + Fraction(str(pay))] += reached * chance
    return sum(balances.values())


@given(
    st.lists(st.sampled_from([0, 0.25, 0.7, 1, 1.1, 2, 3.68, 710]), min_size=3, max_size=3),
    st.sampled_from([0, 0.99, 1, 1.3, 2.2, 3, 4.5, 50]),
    st.integers(0, 9),
)
def test_survival_matches_playing_every_sequence(pays, budget, rounds):
    chances = [0.6, 0.3, 0.1]
    assert survival(pays, chances, budget, rounds) == pytest.approx(played_out(pays, chances, budget, rounds))


def test_long_survival_matches_the_reflection_principle():
    rounds, budget = 4001, 50
    heads = stats.binom(rounds - 1, 0.5)
    expected = heads.cdf(2000 + budget / 2) - heads.cdf(2000 - budget / 2)
    assert survival([2, 0], [0.5, 0.5], budget, rounds) == pytest.approx(expected, abs=1e-12)


def test_the_stake_that_lasts_is_the_largest_that_does():
    game = keno.pay_table("classic", 6), keno.hit_probabilities(6)
    stake = stake_to_last(*game, 200, 300, 0.9)
    assert survival(*game, 200 / stake, 300) >= 0.9 > survival(*game, 200 / (stake * 1.0001), 300)


def test_survival_refuses_what_it_cannot_do_exactly_or_quickly():
    with pytest.raises(ArgumentError, match="pays must be rounded"):
        survival([math.pi, 0], [0.3, 0.7], 10, 10)
    with pytest.raises(WorkLimitError, match="fewer rounds"):
        survival([3.67, 1.01, 0], [0.2, 0.2, 0.6], 100, 100_000)
