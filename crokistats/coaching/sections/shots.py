"""Which shot to take: position cards, maps of the shooting line, and what to play at each score."""

from typing import Any

from crokistats.analysis.objectives import TAKEOUT_AND_HIDE, as_objective
from crokistats.analysis.play import play_in
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.analysis.statistics.paired import CLOSE, WORSE
from crokistats.analysis.sweep import Sweep, sweeps
from crokistats.coaching.blocks import Card, Paragraph, Section, Table
from crokistats.coaching.brief import Brief
from crokistats.engine.scene import Scene
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.plots import cards
from crokistats.strategy.advice import PAIRS, Advice
from crokistats.strategy.advising.plans import is_same_plan
from crokistats.text import sentence
from crokistats.words.advice import odds_words
from crokistats.words.numbers import estimate_words, percent, precision_words, price_words, rate_words
from crokistats.words.plays import shooter_words
from crokistats.words.shots import place_words, plain_shot_words, position_words

_GOALS = ("twenty", "takeout", TAKEOUT_AND_HIDE)


_BOARDS = {
    "On an open board": "open",
    "Their disc in the 15 at 4:00": "ricochet",
    "Their disc in the 10, straight in front of you": "near-takeout",
}
_TWENTIES = {"One 20 ahead": (2, 1), "Level": (1, 1), "One 20 behind": (1, 2)}
_DISCS_LEFT = {"With the hammer": (3, 2), "Without the hammer": (3, 3)}


def cards_section(brief: Brief) -> Section:
    """Return the section "Position cards", with a card for each position of the brief."""
    opening = (
        "You sit at the bottom, with the light discs. The solid line is your disc, and a pale disc is where one ends. "
        "Each is as early in the round as it can be, with no 20s yet. Weight is measured against your open 20: "
        "1.5 × is half as hard again."
    )
    note = f"In brackets: 95% intervals, n = {PAIRS:,} tries of each plan."
    if brief.pupil.leans:
        note += " Shots are drawn as they should run, and their odds are for you once your lean is put right."
    shown = [_position_card(brief, title, position) for title, position in brief.terms.positions]
    return Section("Position cards", [Paragraph(opening), *shown, Paragraph(note, small=True)])


def _position_card(brief: Brief, title: str, position: Position) -> Card:
    """Return a card with a picture of a position's best shot, how to play it, its odds and a tempting alternative."""
    advice, board, rules = brief.advice(position), brief.setting.board, brief.setting.rules
    rows: list[Any] = list(advice.table.itertuples())
    best, played = rows[0], play_in(Scene(position, brief.setting), advice.best)
    hammer = "You have" if advice.question.state.has_hammer else "They have"
    lines = [
        f"{best.plan}. {best.words}",
        f"{hammer} the hammer. {odds_words(best, rules.by_difference)}",
        _tempting([row for row in rows if not is_same_plan(row.plan, best.plan)], rules),
    ]
    return Card(
        title, cards.shot(played), f"{sentence(position_words(position, board))}. {shooter_words(played)}", lines
    )


def _tempting(others: list[Any], rules: Rules) -> str:
    """Return sentences on the most tempting of the plans that are not the best, and on what it costs.

    `others` are rows of an advice table. A plan for a 20 tempts most, and then the shot that most often comes off.
    """
    if not others:
        return "No other plan is worth naming."
    row = max(others, key=lambda row: ("20" in row.plan, row.works))
    cost = price_words(Estimate(-row.difference, -row.difference_high, -row.difference_low, row.n), rules, sign="")
    works = f"It comes off {rate_words(row.works, row.works_low, row.works_high)}"
    verdict = "" if row.verdict == WORSE else " That is too close to call: play the one that you like."
    return f"Tempting instead: “{row.plan}”. {works}, and costs {cost} points each time.{verdict}"


def maps_section(brief: Brief) -> Section:
    """Return the section "Maps": heatmaps of a 20, a takeout and a hide.

    They are of the first card's position that has an opposing disc, or else of the position `ricochet`.
    """
    terms = brief.terms
    with_theirs = (position for _, position in terms.positions if position.theirs)
    position = next(with_theirs, None) or Position.parse("ricochet", terms.setting.board)
    found = sweeps(position, brief.pupil.straight, _GOALS, terms.setting)
    opening = (
        f"With {position_words(position, terms.setting.board)}: your shooting line, coloured by how often your best "
        "shot from each place works. Darker is better. The very best is drawn, with its rate in bold."
    )
    return Section("Maps", [Paragraph(opening), *map(_map_card, found)])


def _map_card(sweep: Sweep) -> Card:
    """Return a card with a sweep's heatmap, its best rate and how to play its best shot."""
    objective, position, board = (
        as_objective(sweep.question.goal),
        sweep.question.position,
        sweep.question.setting.board,
    )
    title = sentence(objective.words)
    alt = f"The shooting line, coloured by the chance of {objective.words}."
    if not sweep.is_found:
        return Card(title, cards.heatmap(sweep), alt, [str(sweep)])
    best = sweep.best
    lines = [
        f"At best {estimate_words(sweep.best_rate)}.",
        f"{plain_shot_words(best.place, best.aim, best.speed, position, board)}.",
        *sweep.notes,
        f"Along the line, {precision_words(sweep.table, objective.scale, 'a place')}",
    ]
    return Card(title, cards.heatmap(sweep), f"{alt} It is best from {place_words(best.place, board)}.", lines)


def when_section(brief: Brief) -> Section:
    """Return the section "What to play when": the best plan late in a round, by position, 20s and hammer."""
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
    """Return a table cell with the best plan, a runner-up that is too close to call, and the chances in the round."""
    rows: list[Any] = list(advice.table.itertuples())
    best, close = rows[0], [f" Or: {row.plan[0].lower()}{row.plan[1:]}." for row in rows[1:2] if row.verdict == CLOSE]
    chances = f"Win {rate_words(best.win, best.win_low, best.win_high)}, tie {percent(best.tie)}."
    return f"{best.plan}.{''.join(close)} {chances}"
