"""The interactive board, from the caller's arguments."""

import importlib.util
import re
from typing import TYPE_CHECKING

from crokistats.analysis.objectives import as_goal
from crokistats.errors import InputError, pair, whole_number
from crokistats.game.board import DEFAULT_BOARD, Board, as_board
from crokistats.game.position import Position, as_position
from crokistats.game.round_state import as_situation
from crokistats.game.rules import Rules, as_rules
from crokistats.players.player import DEFAULT_LEVEL, LEVELS, Player, as_player
from crokistats.web.menus import Menus
from crokistats.web.solver import WIN_THE_ROUND, BoardQuestion

if TYPE_CHECKING:
    from crokistats.web.explorer import Explorer


def explore(
    position: Position | str = "open",
    player: Player | None = None,
    goal: str = WIN_THE_ROUND,
    *,
    opponent: Player | None = None,
    twenties: tuple[int, int] = (0, 0),
    discs_left: tuple[int, int] | None = None,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> "Explorer":
    """A board to play with in a notebook: move the discs, and the shooting line shows the best shot from each place.

    `goal` is "win the round" or any goal of `sweep`. `opponent`, `twenties` and `discs_left` are as in `advise`.
    Either player is competitive unless given. The result's `.position` and `.shot` follow what is done on the page.
    """
    if not importlib.util.find_spec("anywidget"):
        raise InputError('The interactive board needs anywidget. Run: pip install "crokistats[lab]"')
    from crokistats.web.explorer import Explorer

    board, rules = as_board(board), as_rules(rules)
    question = BoardQuestion(
        position=as_position(position, board),
        goal=_goal_text(goal),
        twenties=pair("twenties", twenties),
        discs_left=None if discs_left is None else pair("discs_left", discs_left),
        seed=whole_number("seed", seed, 0, 2**64 - 1),
        player=_or_usual(player, "player", board),
        opponent=_or_usual(opponent, "opponent", board),
        board=board,
        rules=rules,
    )
    if question.twenties != (0, 0) or question.discs_left:  # a crowded position alone is fine for other goals
        as_situation(question.position, question.twenties, question.discs_left, rules)
    usual = LEVELS[DEFAULT_LEVEL]
    return Explorer(question, Menus(question, {"player": player or usual, "opponent": opponent or usual}))


def _goal_text(goal: object) -> str:
    if isinstance(goal, str) and re.fullmatch(r"win([\s_-]+(the[\s_-]+)?round)?", goal.strip().lower()):
        return WIN_THE_ROUND
    try:
        return as_goal(goal).text
    except InputError as error:
        raise InputError(f"{error} The board also takes {WIN_THE_ROUND!r}.") from None


def _or_usual(player: object, name: str, board: Board) -> Player:
    return Player.level(DEFAULT_LEVEL, board=board) if player is None else as_player(player, name)
