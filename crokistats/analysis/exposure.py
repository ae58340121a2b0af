"""How well hidden my discs are."""

from crokistats.engine.scene import Scene
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.seats import as_seat


def exposure(
    position: Position | str,
    seat: str | None = None,
    *,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
) -> tuple[float, ...]:
    """For each of my discs, the share of straight aims at it that no peg or disc blocks, over a seat's whole arc.

    `seat` is "9:00" (left), "12:00" (opposite), "3:00" (right) or "6:00" (mine); by default the next shooter's.
    """
    scene = Scene(position, board, rules, hides=False)
    return tuple(scene.exposures(as_seat(seat, scene.rules))[: len(scene.position.mine)])
