"""Argument checks. Each returns the value it was given, or raises an error that names the argument."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokersheet_engine.errors import ArgumentError, WorkLimitError

Floats = NDArray[np.float64]
Numbers = Sequence[float] | Floats

_SUM_TOLERANCE = 1e-6


def finite(name: str, value: float) -> float:
    if not math.isfinite(value):
        raise ArgumentError(name, f"must be a finite number, not {value}")
    return float(value)


def positive(name: str, value: float) -> float:
    if finite(name, value) <= 0:
        raise ArgumentError(name, f"must be more than 0, not {value:.12g}")
    return float(value)


def not_negative(name: str, value: float) -> float:
    if finite(name, value) < 0:
        raise ArgumentError(name, f"must be 0 or more, not {value:.12g}")
    return float(value)


def at_least(name: str, value: float, low: float) -> float:
    if finite(name, value) < low:
        raise ArgumentError(name, f"must be {low:.12g} or more, not {value:.12g}")
    return float(value)


def probability(name: str, value: float) -> float:
    """A fraction from 0 to 1, both included."""
    if not 0 <= finite(name, value) <= 1:
        hint = f": write {value:.12g}% or {value / 100:.12g}" if 1 < value <= 100 else ""
        raise ArgumentError(name, f"must be between 0 and 1, not {value:.12g}{hint}")
    return float(value)


def open_probability(name: str, value: float) -> float:
    """A fraction that is neither 0 nor 1, such as a risk or a confidence."""
    if probability(name, value) in (0, 1):
        raise ArgumentError(name, f"must be more than 0 and less than 1 (100%), not {value:.12g}")
    return float(value)


def true_roi(name: str, value: float) -> float:
    """A long-run ROI that someone typed. Nobody's is above 300%, so 20 is a slip for 20%."""
    if not -1 <= finite(name, value) <= 3:
        hint = f": write {value:.12g}% or {value / 100:.12g}" if abs(value) <= 100 else ""
        raise ArgumentError(name, f"must be between -100% and 300%, not {value:.12g}{hint}")
    return float(value)


def whole(name: str, value: float, low: int | None = 0, high: int | None = None) -> int:
    """A whole number from `low` to `high`. Only floating-point dust is rounded away, never 2.7 to 3."""
    nearest = round(finite(name, value))
    if not math.isclose(value, nearest, rel_tol=1e-14, abs_tol=1e-12):
        raise ArgumentError(name, f"must be a whole number, not {value:.15g}")
    if (low is not None and nearest < low) or (high is not None and nearest > high):
        span = f"{low} or more" if high is None else f"{high} or less" if low is None else f"{low} to {high}"
        raise ArgumentError(name, f"must be {span}, not {value:.12g}")
    return nearest


def choice(name: str, value: str, choices: Sequence[str]) -> str:
    """One of `choices`, whatever its letter case and spacing."""
    wanted = " ".join(value.casefold().split())
    for candidate in choices:
        if candidate.casefold() == wanted:
            return candidate
    raise ArgumentError(name, f'must be one of {", ".join(choices)}, not "{value[:40]}"')


def numbers(name: str, values: Numbers, fewest: int = 1) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    if array.ndim != 1 or array.size < fewest:
        raise ArgumentError(name, f"must be a list of at least {fewest} number{'s' * (fewest > 1)}")
    _every(name, array, np.isfinite(array), "finite numbers")
    return array


def not_negative_numbers(name: str, values: Numbers, fewest: int = 1) -> Floats:
    array = numbers(name, values, fewest)
    _every(name, array, array >= 0, "0 or more")
    return array


def positive_numbers(name: str, values: Numbers, fewest: int = 1) -> Floats:
    array = numbers(name, values, fewest)
    _every(name, array, array > 0, "more than 0")
    return array


def same_length(name: str, values: Numbers, other_name: str, others: Numbers) -> None:
    if len(values) != len(others):
        raise ArgumentError(name, f"must be as many as {other_name} ({len(others)}), not {len(values)}")


def distribution(outcomes: Numbers, probabilities: Numbers, name: str = "outcomes") -> tuple[Floats, Floats]:
    """The outcomes that can happen, with probabilities that add up to 1."""
    values = numbers(name, outcomes)
    chances = numbers("probabilities", probabilities)
    same_length("probabilities", chances, name, values)
    _every("probabilities", chances, (chances >= 0) & (chances <= 1), "between 0 and 1")
    total = math.fsum(chances)
    if abs(total - 1) > _SUM_TOLERANCE:
        raise ArgumentError("probabilities", f"must add up to 1, not {total:.9g}")
    return values[chances > 0], chances[chances > 0] / total


def within_limit(what: str, amount: float, limit: float, remedy: str = "") -> None:
    """Refuse work that would freeze a sheet. `what` names the arguments that decide `amount`."""
    if amount > limit:
        raise WorkLimitError(
            f"{what}: {_count(amount)} is past the limit of {_count(limit)}. {remedy}".strip()
        )


def _count(amount: float) -> str:
    return f"{amount:,.0f}".replace(",", " ") if amount < 1e15 else f"{amount:.3g}"


def _every(name: str, array: Floats, holds: NDArray[np.bool_], rule: str) -> None:
    if not holds.all():
        place = int(np.argmin(holds))
        raise ArgumentError(name, f"must all be {rule}, but number {place + 1} is {array[place]:.12g}")
