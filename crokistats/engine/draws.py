"""Random errors of execution.

The draws are counter-based: each depends only on its key and its attempt's number, so no result
depends on threads or chunks.
"""

import math
from typing import Any

import numpy as np

from crokistats.engine.jit.compiling import entry_point, inlined
from crokistats.engine.jit.masks import each_bit
from crokistats.engine.jit.vectors import as_bits, load_8, maximum, store, where
from crokistats.engine.layout import HAND, Floats, Hand, compiled_type

# SplitMix64, of Steele, Lea and Flood (2014).
_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)

# Peter Acklam's rational approximation of the normal quantile, good to 1.2e-9. The middle and the
# tails each have a numerator and a denominator, and each tail has the probability `_TAIL`.
_MIDDLE_NUMERATOR = (
    -39.69683028665376,
    220.9460984245205,
    -275.9285104469687,
    138.3577518672690,
    -30.66479806614716,
    2.506628277459239,
)
_MIDDLE_DENOMINATOR = (
    -54.47609879822406,
    161.5858368580409,
    -155.6989798598866,
    66.80131188771972,
    -13.28068155288572,
    1.0,
)
_TAIL_NUMERATOR = (
    -0.007784894002430293,
    -0.3223964580411365,
    -2.400758277161838,
    -2.549732539343734,
    4.374664141464968,
    2.938163982698783,
)
_TAIL_DENOMINATOR = (
    0.0,
    0.007784695709041462,
    0.3224671290700398,
    2.445134137142996,
    3.754408661907416,
    1.0,
)
_TAIL = 0.02425

# Quasi-Monte Carlo draws step round the unit interval by these irrationals, as 64-bit fractions:
# place, aim, speed and flub. Aim and speed, which matter most, take the R2 sequence of Martin
# Roberts (2018).
_PLASTIC = 1.324717957244746
_QUASI_STEPS = tuple(
    np.uint64(int(step % 1 * 2**64))
    for step in (2**0.5, 1 / _PLASTIC, 1 / _PLASTIC**2, (5**0.5 - 1) / 2)
)


@inlined
def _mix(bits: np.uint64) -> np.uint64:
    """Return a hash of 64 bits, by SplitMix64's output function."""
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return bits ^ (bits >> np.uint64(31))


@inlined
def branch(key: np.uint64, number: int) -> np.uint64:
    """Return the key of sub-stream `number` of a stream of draws.

    The sub-streams are independent.
    """
    return _mix(_mix(key) + np.uint64(number) * _STEP)


@inlined
def uniform(key: np.uint64, attempt: int, term: int, quasi: bool) -> float:
    """Return a uniform draw strictly between 0 and 1, which depends only on the arguments.

    `term`, from 0 to 3, picks one of an attempt's four draws: place, aim, speed or flub. With
    `quasi`, successive attempts follow a randomly shifted quasi-Monte Carlo sequence.
    """
    if quasi:
        bits = _mix(key + np.uint64(term) * _STEP) + np.uint64(attempt) * _QUASI_STEPS[term]
    else:
        bits = _mix(key + np.uint64(4 * attempt + term) * _STEP)
    return (int(np.int64(bits >> np.uint64(12))) + 0.5) / 2.0**52


@inlined
def _polynomial(terms: tuple[float, ...], x: Any) -> Any:
    """Return a polynomial's value at `x`, by Horner's rule.

    `terms` are its six coefficients, highest power first.
    """
    a, b, c, d, e, f = terms
    return ((((a * x + b) * x + c) * x + d) * x + e) * x + f


@inlined
def _middle_normal(centred: Any) -> Any:
    """Return the normal quantile at `0.5 + centred`, in neither tail, for a number or a vector."""
    square = centred * centred
    numerator = centred * _polynomial(_MIDDLE_NUMERATOR, square)
    return numerator / _polynomial(_MIDDLE_DENOMINATOR, square)


@inlined
def _normal(share: float) -> float:
    """Return the standard normal quantile (the inverse CDF) at the probability `share`."""
    if abs(share - 0.5) <= 0.5 - _TAIL:
        return float(_middle_normal(share - 0.5))
    root = math.sqrt(-2 * math.log(min(share, 1 - share)))
    size = _polynomial(_TAIL_NUMERATOR, root) / _polynomial(_TAIL_DENOMINATOR, root)
    return math.copysign(size, share - 0.5)


@inlined
def _fill_normals(key: np.uint64, first: int, quasi: bool, table: Floats) -> None:
    """Fill three columns with standard normal draws, a row for each attempt from `first` on.

    Nearly all are worked out eight at a time. Those in a tail, and the last few, are done singly.
    """
    for row in range(len(table)):
        for term in range(3):
            table[row, term] = uniform(key, first + row, term, quasi)
    whole = table.size - table.size % 8
    for start in range(0, whole, 8):
        shares = load_8(table, start)
        is_tail = maximum(shares - 0.5, 0.5 - shares) > 0.5 - _TAIL
        store(table, start, where(is_tail, shares, _middle_normal(shares - 0.5)))
        for offset in each_bit(as_bits(is_tail)):
            table.flat[start + offset] = _normal(table.flat[start + offset])
    for index in range(whole, table.size):
        table.flat[index] = _normal(table.flat[index])


@entry_point(
    HAND,
    compiled_type(np.uint64),  # key
    compiled_type(int),  # first
    compiled_type(bool),  # quasi
    compiled_type(float, 2),  # errors
)
def fill_errors(hand: Hand, key: np.uint64, first: int, quasi: bool, errors: Floats) -> None:
    """Fill `errors` with a row for each attempt from `first` on.

    A row has the errors of place and aim in degrees, and a factor for the speed. `quasi` draws are
    quasi-Monte Carlo, and cover the errors more evenly than chance would. They are for choosing
    between shots, and never for a rate that is reported, whose interval needs independent draws.
    """
    _fill_normals(key, first, quasi, errors)
    for row in range(len(errors)):
        flubbed = hand.flub_rate > 0 and uniform(key, first + row, 3, quasi) < hand.flub_rate
        scale = hand.flub_scale if flubbed else 1.0
        errors[row, 0] = hand.place_sd * errors[row, 0] if hand.place_sd else 0.0
        errors[row, 1] *= scale * hand.aim_sd
        errors[row, 2] = math.exp(scale * hand.speed_sd * errors[row, 2])
