"""Where a round stands: the 20s and the discs left, checked against the position and the rules."""

from typing import NamedTuple

from crokistats.errors import InputError, pair
from crokistats.game.position import Position
from crokistats.game.rules import Rules


class Situation(NamedTuple):
    twenties: tuple[int, int]
    discs_left: tuple[int, int]  # mine counts the disc in hand

    @property
    def has_hammer(self) -> bool:
        return self.discs_left[0] > self.discs_left[1]

    def __str__(self) -> str:
        mine, theirs = self.discs_left
        hammer = "you have the hammer" if self.has_hammer else "they have the hammer"
        return f"20s {self.twenties[0]}–{self.twenties[1]}, discs left {mine}–{theirs}, {hammer}"


def as_situation(position: Position, twenties: object, discs_left: object, rules: Rules) -> Situation:
    """From the caller's arguments. Without `discs_left`, the most that the rules and the position allow."""
    sunk, each = pair("twenties", twenties), rules.side_discs
    on_board = len(position.mine), len(position.theirs)
    most = each - on_board[0] - sunk[0], each - on_board[1] - sunk[1]
    if discs_left is None:
        mine = max(min(most[0], most[1] + 1), 1)
        left = mine, max(min(mine, most[1]), mine - 1)
    else:
        left = pair("discs_left", discs_left)
    if max(left) > each:
        raise InputError(
            f"Impossible situation: {max(left)} discs left, of {each} a side. Check discs_left and the rules."
        )
    if left[0] == 0:
        raise InputError("Impossible situation: you have no discs left to shoot. Count the disc in your hand.")
    if left[0] - left[1] not in (0, 1):
        raise InputError(
            f"Impossible situation: discs left {left[0]}-{left[1]}. On your shot they have as many as you, "
            "or one fewer if you have the hammer."
        )
    for side, who in enumerate(("you", "they")):
        if left[side] > most[side]:
            raise InputError(
                f"Impossible situation: {who} have {on_board[side]} on the board and {sunk[side]} in the 20s, "
                f"more discs than the {each - left[side]} {who} can have shot. "
                "Check the position, the 20s and the discs left."
            )
    return Situation(sunk, left)
