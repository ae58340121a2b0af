"""What --doubt adds to a command."""

from collections.abc import Iterable
from typing import Any

from crokistats.analysis.objectives import Goal
from crokistats.analysis.statistics.intervals import estimate_in
from crokistats.cli import outputs
from crokistats.cli.inputs import Setting
from crokistats.engine.scene import Scene
from crokistats.fitting.player import doubt
from crokistats.fitting.player.fit import Fit
from crokistats.game.position import Position
from crokistats.game.shot import Shot
from crokistats.text import sentence
from crokistats.words.numbers import range_words, value_words

HEADING = (
    f"\nAllowing for doubt about the player (95% intervals, over {doubt.PLAYERS} players who fit the record, "
    f"n = {doubt.TRIES:,} shots each):"
)


def doubted(
    fit: Fit, position: Position, shots: Iterable[tuple[Goal, Shot]], setting: Setting
) -> tuple[list[str], list[dict[str, Any]]]:
    """Each goal's rate with its shot: as lines to print, and as rows for JSON."""
    scene, players, lines, rows = Scene(position, setting["board"], setting["rules"]), fit.draws(), [HEADING], []
    for goal, shot in shots:
        table = doubt.goal_rates(scene, [shot], goal, players, setting["seed"])
        rate, low, high, _ = estimate_in(table, 0)
        lines.append(f"  {sentence(goal.words)}: {value_words(rate, goal)} ({range_words(low, high, goal)})")
        rows += outputs.records(table.assign(goal=goal.text))
    return lines, rows
