"""The interactive board, from the caller's arguments."""

import importlib.util
import re
from typing import TYPE_CHECKING

from crokistats.analysis.objectives import as_objective
from crokistats.errors import InputError, pair
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position, as_position
from crokistats.game.round_state import state_to_shoot_in
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.players.player import DEFAULT_LEVEL
from crokistats.players.sources import PlayerLike, open_player, pick_player
from crokistats.web.menus import Menus
from crokistats.web.solver import WIN_THE_ROUND, BoardQuestion

if TYPE_CHECKING:
    from crokistats.web.explorer import Explorer


def explore(
    position: Position | str = "open",
    player: PlayerLike | None = None,
    goal: str = WIN_THE_ROUND,
    *,
    opponent: PlayerLike | None = None,
    twenties: tuple[int, int] = (0, 0),
    discs_left: tuple[int, int] | None = None,
    board: BoardLike = DEFAULT_BOARD,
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

    setting = Setting.of(board, rules, seed)
    given = {"player": player, "opponent": opponent}
    whos = {
        label: pick_player(open_player(DEFAULT_LEVEL if each is None else each, label)) for label, each in given.items()
    }
    players = {label: who.on(setting.board) for label, who in whos.items()}
    question = BoardQuestion(
        position=as_position(position, setting.board),
        goal=_goal_text(goal),
        twenties=pair("twenties", twenties),
        discs_left=None if discs_left is None else pair("discs_left", discs_left),
        setting=setting,
        **players,
    )
    if question.twenties != (0, 0) or question.discs_left:  # a crowded position alone is fine for other goals
        state_to_shoot_in(question.position, question.twenties, question.discs_left, setting)
    chosen = {label: who.skill if isinstance(who.skill, float) else players[label] for label, who in whos.items()}
    return Explorer(question, Menus(question, chosen))


def _goal_text(goal: object) -> str:
    if isinstance(goal, str) and re.fullmatch(r"win([\s_-]+(the[\s_-]+)?round)?", goal.strip().lower()):
        return WIN_THE_ROUND
    try:
        return as_objective(goal).text
    except InputError as error:
        raise InputError(f"{error} The board also takes {WIN_THE_ROUND!r}.") from None
