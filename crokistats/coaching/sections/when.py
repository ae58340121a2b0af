"""What to play when ahead, level or behind, with and without the hammer."""

from typing import Any

from crokistats.analysis.face_off import CLOSE
from crokistats.analysis.phrases import percent, percent_range
from crokistats.coaching.blocks import Paragraph, Section, Table
from crokistats.coaching.brief import Brief
from crokistats.strategy.advice import PAIRS, Advice

_BOARDS = {
    "On an open board": "open",
    "Their disc in the 15 at 4:00": "ricochet",
    "Their disc in the 10, straight in front of you": "near-takeout",
}
_TWENTIES = {"One 20 ahead": (2, 1), "Level": (1, 1), "One 20 behind": (1, 2)}
_DISCS_LEFT = {"With the hammer": (3, 2), "Without the hammer": (3, 3)}


def section(brief: Brief) -> Section:
    tables = [
        Table(
            title,
            ["", *_DISCS_LEFT],
            [
                [score, *(_cell(brief.advice(position, twenties, left)) for left in _DISCS_LEFT.values())]
                for score, twenties in _TWENTIES.items()
            ],
        )
        for title, position in _BOARDS.items()
    ]
    opening = "Late in a round, with three discs left to shoot: the best plan, and your chances in the round with it."
    note = (
        f"In brackets: 95% intervals, n = {PAIRS:,} tries of each plan. “Or” marks a second plan that is too close "
        "to call. The hammer is the last shot of the round."
    )
    return Section("What to play when", [Paragraph(opening), *tables, Paragraph(note, small=True)])


def _cell(advice: Advice) -> str:
    rows: list[Any] = list(advice.table.itertuples())
    best, close = rows[0], [f" Or: {row.plan[0].lower()}{row.plan[1:]}." for row in rows[1:2] if row.verdict == CLOSE]
    chances = f"Win {percent(best.win)} ({percent_range(best.win_low, best.win_high)}), tie {percent(best.tie)}."
    return f"{best.plan}.{''.join(close)} {chances}"
