"""Advice, whole rounds and games as a player reads them."""

from typing import TYPE_CHECKING, Any

from crokistats.analysis.statistics.intervals import Estimate, Scale
from crokistats.analysis.statistics.paired import BEST
from crokistats.game.shot import Shot
from crokistats.strategy.styles import STYLES
from crokistats.text import sentence
from crokistats.words.numbers import (
    difference_words,
    estimate_words,
    percent,
    rate_words,
)
from crokistats.words.plays import ruling_words

if TYPE_CHECKING:
    from crokistats.strategy.advice import Advice
    from crokistats.strategy.replay import Turn


SIDES = ("A", "B")


def advice_words(advice: "Advice") -> str:
    """Return advice as printed: the state of the round, each plan with its odds and its shot, and what they rest on."""
    state, setting = advice.question.state, advice.question.setting
    lines = [f"{sentence(str(state))}."]
    rows: list[Any] = list(advice.table.itertuples())
    for row in rows:
        lines += [
            f"\n{row.Index + 1}. {plan_words(row)}",
            f"   {odds_words(row, setting.rules.by_difference)}",
            f"   {Shot(row.place, row.aim, row.speed).describe(state.position, board=setting.board)}",
        ]
    return "\n".join([*lines, f"\n{basis_words(advice)}"])


def plan_words(row: Any) -> str:
    """Return the plan and the verdict in a row of an advice table, such as `Peel: clear both discs (worse).`"""
    return f"{row.plan} ({'the best plan' if row.verdict == BEST else row.verdict})."


def odds_words(row: Any, by_difference: bool) -> str:
    """Return sentences on the chances to win and tie the round with a plan, and on how often its shot comes off.

    `row` is from an advice table. With `by_difference`, the points that the round gives come first.
    """
    odds = f"You win the round {rate_words(row.win, row.win_low, row.win_high)} and tie it {percent(row.tie)}."
    if by_difference:
        odds = f"The round gives you {rate_words(row.value, row.low, row.high, Scale.POINTS)}. {odds}"
    return f"{odds} The shot comes off {rate_words(row.works, row.works_low, row.works_high)}."


def basis_words(advice: "Advice") -> str:
    """Return sentences on the advice's sample size, and on whether the rest of the round is exact or estimated."""
    is_last = sum(advice.question.state.discs_left) == 1
    then = (
        "This is the last shot, so each outcome is scored exactly."
        if is_last
        else "What follows is estimated from simulated rounds."
    )
    return f"In brackets: 95% intervals, n = {advice.table['n'].iloc[0]:,} draws a plan. {then}"


def turn_words(turn: "Turn") -> str:
    """Return who shot, the ruling, and the totals after it, such as `A shoots. An open 20: +20 points. A 20, B 0.`"""
    partner = f"{turn.seat // 2 + 1}" if turn.play.rules.doubles else ""
    return f"{SIDES[turn.seat % 2]}{partner} shoots. {ruling_words(turn.play)} A {turn.totals[0]}, B {turn.totals[1]}."


def match_lines(styles: tuple[str, str], shares: dict[str, Estimate]) -> list[str]:
    """Return lines on how each side plays, and on the shares of games that my side wins, ties and loses."""
    theirs = "So does theirs" if styles[0] == styles[1] else f"Theirs {STYLES[styles[1]]}"
    results = zip(("win", "tie", "lose"), shares.values(), strict=True)
    return [
        f"Your side {STYLES[styles[0]]}. {theirs}.",
        "",
        *(f"You {verb}: {estimate_words(share, of='games')}" for verb, share in results),
    ]


def practised_lines(wins: Estimate, gain: Estimate, doubles: bool) -> list[str]:
    """Return lines on the share of games won after practice, `wins`, and on how much more that is, `gain`."""
    return [
        "\nWith five more points of open-20 rate, and every other shot that much steadier too,"
        + " but the same partner," * doubles,
        f"you win: {estimate_words(wins, of='games')}",
        f"In games won out of 100, that is {difference_words(gain.rate, gain.low, gain.high)}."
        + " Too few games to tell: raise --games." * (gain.low <= 0),
    ]
