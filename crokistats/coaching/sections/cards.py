"""Position cards: the advised shot, its odds, and what the tempting one costs."""

from typing import Any

from crokistats.analysis.face_off import WORSE
from crokistats.analysis.intervals import Estimate
from crokistats.analysis.narration import shooter_words
from crokistats.analysis.phrases import percent, percent_range
from crokistats.analysis.play import play_in
from crokistats.coaching.blocks import Card, Paragraph, Section
from crokistats.coaching.brief import Brief
from crokistats.coaching.prices import price_words
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.words import plain_shot_words, position_words, sentence
from crokistats.plots import cards
from crokistats.strategy.advice import PAIRS
from crokistats.strategy.advice_words import odds_words
from crokistats.strategy.plans import is_same_plan


def section(brief: Brief) -> Section:
    opening = (
        "You sit at the bottom, with the light discs. The solid line is your disc, and a pale disc is where one ends. "
        "Each is as early in the round as it can be, with no 20s yet. Weight is measured against your open 20: "
        "1.5 × is half as hard again."
    )
    note = f"In brackets: 95% intervals, n = {PAIRS:,} tries of each plan."
    if brief.pupil.leans:
        note += " Shots are drawn as they should run, and their odds are for you once your lean is put right."
    shown = [_card(brief, title, position) for title, position in brief.terms.positions]
    return Section("Position cards", [Paragraph(opening), *shown, Paragraph(note, small=True)])


def _card(brief: Brief, title: str, position: Position) -> Card:
    advice, board, rules = brief.advice(position), brief.terms.board, brief.terms.rules
    rows: list[Any] = list(advice.table.itertuples())
    best, played = rows[0], play_in(advice._search.scene, advice.best)
    hammer = "You have" if advice._situation.has_hammer else "They have"
    lines = [
        f"{best.plan}. {plain_shot_words(best.place, best.aim, best.speed, position, board)}.",
        f"{hammer} the hammer. {odds_words(best, rules.scoring == 'difference')}",
        _tempting([row for row in rows if not is_same_plan(row.plan, best.plan)], rules),
    ]
    return Card(
        title, cards.shot(played), f"{sentence(position_words(position, board))}. {shooter_words(played)}", lines
    )


def _tempting(others: list[Any], rules: Rules) -> str:
    """What tempts is the 20, or else the shot that most often comes off."""
    if not others:
        return "No other plan is worth naming."
    row = max(others, key=lambda row: ("20" in row.plan, row.works))
    cost = price_words(Estimate(-row.difference, -row.difference_high, -row.difference_low, row.n), rules, sign="")
    works = f"It comes off {percent(row.works)} ({percent_range(row.works_low, row.works_high)})"
    verdict = "" if row.verdict == WORSE else " That is too close to call: play the one that you like."
    return f"Tempting instead: “{row.plan}”. {works}, and costs {cost} points each time.{verdict}"
