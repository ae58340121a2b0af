"""Advice as a player reads it."""

from typing import Any

from crokistats.analysis.objectives import as_goal
from crokistats.analysis.statistics.paired import BEST
from crokistats.game.shot import Shot
from crokistats.strategy.advice import Advice
from crokistats.text import sentence
from crokistats.words.numbers import percent, percent_range, range_words, value_words


def advice_words(advice: Advice) -> str:
    scene, lines = advice._search.scene, [f"{sentence(str(advice._situation))}."]
    rows: list[Any] = list(advice.table.itertuples())
    for row in rows:
        lines += [
            f"\n{row.Index + 1}. {plan_words(row)}",
            f"   {odds_words(row, scene.rules.scoring == 'difference')}",
            f"   {Shot(row.place, row.aim, row.speed).describe(scene.position, board=scene.board)}",
        ]
    return "\n".join([*lines, f"\n{basis_words(advice)}"])


def plan_words(row: Any) -> str:
    """Such as `Peel: worse`."""
    return f"{row.plan} ({'the best plan' if row.verdict == BEST else row.verdict})."


def odds_words(row: Any, by_difference: bool) -> str:
    win = f"{percent(row.win)} ({percent_range(row.win_low, row.win_high)})"
    odds = f"You win the round {win} and tie it {percent(row.tie)}."
    if by_difference:
        points = as_goal("points")
        gives = f"{value_words(row.value, points)} ({range_words(row.low, row.high, points)})"
        odds = f"The round gives you {gives}. {odds}"
    return f"{odds} The shot comes off {percent(row.works)} ({percent_range(row.works_low, row.works_high)})."


def basis_words(advice: Advice) -> str:
    is_last = sum(advice._situation.discs_left) == 1
    then = (
        "This is the last shot, so each outcome is scored exactly."
        if is_last
        else "What follows is estimated from simulated rounds."
    )
    return f"In brackets: 95% intervals, n = {advice.table['n'].iloc[0]:,} draws a plan. {then}"
