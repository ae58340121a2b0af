"""Where on the line to shoot from for a 20, a takeout and a hide."""

from crokistats.analysis.phrases import doubt_words, estimate_words
from crokistats.analysis.sweep import Sweep, sweeps
from crokistats.coaching.blocks import Card, Paragraph, Section
from crokistats.coaching.brief import Brief
from crokistats.game.position import Position
from crokistats.game.words import place_words, plain_shot_words, position_words, sentence
from crokistats.plots import cards

_GOALS = ("twenty", "takeout", "hide")


def section(brief: Brief) -> Section:
    terms = brief.terms
    with_theirs = (position for _, position in terms.positions if position.theirs)
    position = next(with_theirs, None) or Position.parse("ricochet", terms.board)
    found = sweeps(position, brief.pupil.straight, _GOALS, board=terms.board, rules=terms.rules, seed=terms.seed)
    opening = (
        f"With {position_words(position, terms.board)}: your shooting line, coloured by how often your best shot from "
        "each place works. Darker is better. The very best is drawn, with its rate in bold."
    )
    return Section("Maps", [Paragraph(opening), *map(_card, found)])


def _card(sweep: Sweep) -> Card:
    scene, title = sweep._search.scene, sentence(sweep._goal.words)
    alt = f"The shooting line, coloured by the chance of {sweep._goal.words}."
    if not sweep._found:
        return Card(title, cards.heatmap(sweep), alt, [str(sweep)])
    best = sweep.best
    lines = [
        f"At best {estimate_words(sweep.best_rate)}.",
        f"{plain_shot_words(best.place, best.aim, best.speed, scene.position, scene.board)}.",
        f"Along the line, {doubt_words(sweep.table, sweep._goal, 'a place')}",
    ]
    return Card(title, cards.heatmap(sweep), f"{alt} It is best from {place_words(best.place, scene.board)}.", lines)
