import math

import pytest

from pokersheet_engine import checks
from pokersheet_engine.errors import ArgumentError


@pytest.mark.parametrize(
    ("check", "value", "complaint"),
    [
        (checks.positive, 0, "must be more than 0, not 0"),
        (checks.not_negative, math.nan, "must be a finite number, not nan"),
        (checks.probability, 60, "must be between 0 and 1, not 60: write 60% or 0.6"),
        (checks.open_probability, 1, "must be more than 0 and less than 1 (100%), not 1"),
        (checks.whole, 2.7, "must be a whole number, not 2.7"),
        (checks.whole, -1, "must be 0 or more, not -1"),
        (checks.numbers, [], "must be a list of at least 1 number"),
        (checks.numbers, [1, math.inf], "must all be finite numbers, but number 2 is inf"),
    ],
)
def test_a_refusal_names_the_argument_and_the_value(check, value, complaint):
    with pytest.raises(ArgumentError) as refusal:
        check("x", value)
    assert str(refusal.value) == f"x {complaint}"


def test_floating_point_dust_does_not_spoil_a_whole_number_or_a_sum():
    assert checks.whole("x", 0.07 * 100) == 7
    assert checks.distribution([1, 2, 3, 4], [0.7, 0.2, 0, 0.1])[0].tolist() == [1, 2, 4]
