"""Where a round stands: the discs, the 20s and the shots still to come."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from crokistats.errors import InputError, located, pair, quoted
from crokistats.game.board import DEFAULT_BOARD, Board, BoardLike, as_board
from crokistats.game.position import Position, as_position, totals
from crokistats.game.primitives import MAX_DISCS, TWENTY_POINTS
from crokistats.game.rules import Rules, as_rules
from crokistats.game.setting import Setting
from crokistats.messages import Message, Terms


class _UnlessStated(str):
    """The name of the default rules, which can be told from the same name given by a caller."""


# The default of `rules` where a RoundState's own rules take its place.
DEFAULT_RULES = _UnlessStated("tournament")


class PlayLike(Protocol):
    """What `RoundState.after` reads of a `Play`, which a higher layer defines."""

    @property
    def start(self) -> Position: ...
    @property
    def position(self) -> Position: ...
    @property
    def twenties(self) -> tuple[int, int]: ...
    @property
    def board(self) -> Board: ...
    @property
    def rules(self) -> Rules: ...


@dataclass(frozen=True)
class TooManyDiscsLeft(Message):
    """A side is said to have more discs left than the rules give it."""

    discs_left: int
    side_discs: int

    def words(self, terms: Terms) -> str:
        return (
            f"Impossible situation: {self.discs_left} discs left, of {self.side_discs} a side. "
            f"Check {terms.argument('discs_left')} and the rules."
        )


@dataclass(frozen=True, init=False)
class RoundState:
    """A round with me to shoot, seen from my seat.

    It never changes: `after` gives the next shooter's.

    Args:
        position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
        twenties: The 20s so far, `(mine, theirs)`.
        discs_left: The discs still to be shot, `(mine, theirs)`, with the one in my hand. Theirs
            equals mine, or is one fewer when I have the hammer, and `(0, 0)` is a finished round.
            By default, the most that the rules allow.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: The rules that the counts must fit: a Rules, "tournament", "classic" or a race such
            as "race-to-9". Without them, counts that any rules allow are taken, and the default of
            `discs_left` is that of the tournament rules.

    Example:
        My open 20 drops, and the next state is the opponent's, with the pairs swapped.

        >>> state = cs.RoundState("open", twenties=(1, 0), discs_left=(3, 2))
        >>> state.score, state.has_hammer
        ((20, 0), True)
        >>> theirs = state.after(cs.play(state.position, cs.Shot(0, 0, 0.45)))
        >>> theirs.twenties, theirs.discs_left
        ((0, 2), (2, 2))
    """

    position: Position
    twenties: tuple[int, int]
    discs_left: tuple[int, int]
    board: Board = field(compare=False, repr=False)
    rules: Rules | None = field(compare=False, repr=False)

    def __init__(
        self,
        position: Position | str,
        twenties: tuple[int, int] = (0, 0),
        discs_left: tuple[int, int] | None = None,
        *,
        board: BoardLike = DEFAULT_BOARD,
        rules: Rules | str | None = None,
    ) -> None:
        board = as_board(board)
        rules = None if rules is None else as_rules(rules)
        position = as_position(position, board)
        twenties = pair("twenties", twenties)
        if discs_left is None:
            discs_left = _most_left(position, twenties, (rules or Rules()).side_discs)
        discs_left = pair("discs_left", discs_left)
        vars(self).update(
            position=position, twenties=twenties, discs_left=discs_left, board=board, rules=rules
        )
        self._check_counts(rules.side_discs if rules else MAX_DISCS // 2)

    @property
    def score(self) -> tuple[int, int]:
        """The two totals so far, `(mine, theirs)`: the discs on the board plus the 20s."""
        return totals(self.position, self.twenties, self.board)

    @property
    def points_lead(self) -> int:
        """My total so far less theirs."""
        mine, theirs = self.score
        return mine - theirs

    @property
    def twenties_lead(self) -> int:
        """My 20s so far less theirs."""
        return self.twenties[0] - self.twenties[1]

    @property
    def n_mine(self) -> int:
        """How many discs my side has on the board."""
        return len(self.position.mine)

    @property
    def n_theirs(self) -> int:
        """How many discs they have on the board."""
        return len(self.position.theirs)

    @property
    def has_hammer(self) -> bool:
        """Whether the round's last shot is my side's."""
        return self.discs_left[0] > self.discs_left[1]

    @property
    def is_over(self) -> bool:
        """Whether every disc has been shot."""
        return self.discs_left == (0, 0)

    def after(self, play: PlayLike | None) -> "RoundState":
        """Return the next shooter's state, from their seat: opposite, or in doubles on my left.

        Args:
            play: What my shot did, from `cs.play(state.position, shot)`. None gives up the shot.
        """
        if self.is_over:
            raise InputError(
                "The round is over: neither side has a disc left. Start a new RoundState."
            )
        if play is not None and getattr(play, "start", None) != self.position:
            raise InputError(
                f"This is no play of the position {quoted(str(self.position))}. "
                "Give cs.play's result for it."
            )

        position = play.position if play else self.position
        board = play.board if play else self.board
        rules = self.rules or (play.rules if play else Rules())
        my_gain, their_gain = play.twenties if play else (0, 0)
        my_twenties, their_twenties = self.twenties
        my_discs, their_discs = self.discs_left
        return RoundState(
            position.seen_from(rules.opposing_seats[0]),
            (their_twenties + their_gain, my_twenties + my_gain),
            (their_discs, my_discs - 1),
            board=board,
            rules=self.rules,
        )

    def __str__(self) -> str:
        # A review names a stream of random draws by this text, so rewording it changes numbers.
        return state_in_words(self)

    def _check_counts(self, side_discs: int) -> None:
        """Raise InputError for counts that no round with `side_discs` discs a side can reach."""
        mine, theirs = self.discs_left
        if max(mine, theirs) > side_discs:
            raise InputError(TooManyDiscsLeft(max(mine, theirs), side_discs))
        if mine - theirs not in (0, 1):
            raise InputError(
                f"Impossible situation: discs left {mine}-{theirs}. "
                "On your shot they have as many as you, or one fewer if you have the hammer."
            )
        my_twenties, their_twenties = self.twenties
        _check_side("you", len(self.position.mine), my_twenties, side_discs - mine)
        _check_side("they", len(self.position.theirs), their_twenties, side_discs - theirs)


def state_in_words(state: RoundState, *, is_theirs: bool = False) -> str:
    """Return the 20s, the discs left and the hammer, mine first even if the state `is_theirs`."""
    order = -1 if is_theirs else 1
    twenties = "20s {}–{}".format(*state.twenties[::order])
    if state.is_over:
        return f"{twenties}, the round is over"
    mine, theirs = state.discs_left[::order]
    who = "you" if state.has_hammer != is_theirs else "they"
    words = f"{twenties}, discs left {mine}–{theirs}, {who} have the hammer"
    return f"their shot, {words}" if is_theirs else words


def their_state_in(
    position: "RoundState | Position | str",
    twenties: tuple[int, int],
    discs_left: tuple[int, int] | None,
    setting: Setting,
) -> RoundState:
    """Return the next opponent's state, from arguments that describe the round as I see it.

    A RoundState is always its shooter's, so it is theirs already.
    """
    if isinstance(position, RoundState):
        return state_in(position, twenties, discs_left, setting)
    seen = as_position(position, setting.board).seen_from(setting.rules.opposing_seats[0])
    their_twenties = pair("twenties", twenties)[::-1]
    their_discs = None if discs_left is None else pair("discs_left", discs_left)[::-1]
    try:
        return state_in(seen, their_twenties, their_discs, setting)
    except InputError as error:
        raise located("With them to shoot, and as they would say it", error) from None


def discs_left_of(shots_left: Any) -> tuple[Any, Any]:
    """Return the shooter's discs left and the other side's, for one count or an array of them."""
    return (shots_left + 1) // 2, shots_left // 2


def unchecked_state(
    position: Position, twenties: tuple[int, int], shots_left: int, setting: Setting
) -> RoundState:
    """Return a state that needs no check, such as one of self-play. Both sides' shots count."""
    state = object.__new__(RoundState)
    vars(state).update(
        position=position,
        twenties=twenties,
        discs_left=discs_left_of(shots_left),
        board=setting.board,
        rules=setting.rules,
    )
    return state


def _check_side(who: str, on_board: int, twenties: int, shot: int) -> None:
    """Raise InputError if a side has more discs on the board and in the 20s than it has shot."""
    if on_board + twenties > shot:
        are_points = twenties > 0 and twenties % TWENTY_POINTS == 0
        remedy = "Check the position, the 20s and the discs left."
        if are_points:
            remedy = "Give the number of 20s, and not their points."
        raise InputError(
            f"Impossible situation: {who} have {on_board} on the board and {twenties} in the 20s, "
            f"more discs than the {shot} {who} can have shot. {remedy}"
        )


def setting_of(position: object, board: BoardLike, rules: Rules | str, seed: int) -> Setting:
    """Return the setting of a call.

    If its `position` is a RoundState, that one's board and rules replace defaults.
    """
    if isinstance(position, RoundState):
        if board is DEFAULT_BOARD:
            board = position.board
        if rules is DEFAULT_RULES and position.rules:
            rules = position.rules
    return Setting.of(board, rules, seed)


def state_in(
    position: "RoundState | Position | str",
    twenties: tuple[int, int],
    discs_left: tuple[int, int] | None,
    setting: Setting,
) -> RoundState:
    """Return the state that a caller's arguments describe, checked against the setting."""
    if isinstance(position, RoundState):
        if pair("twenties", twenties) != (0, 0) or discs_left is not None:
            raise InputError(
                "A RoundState has its own 20s and discs left. Leave out twenties and discs_left."
            )
        twenties = position.twenties
        discs_left = position.discs_left
        position = position.position
    return RoundState(position, twenties, discs_left, board=setting.board, rules=setting.rules)


def state_to_shoot_in(
    position: "RoundState | Position | str",
    twenties: tuple[int, int],
    discs_left: tuple[int, int] | None,
    setting: Setting,
) -> RoundState:
    """Return the state of `state_in`, if I still have a shot in it."""
    left = position.discs_left if isinstance(position, RoundState) else discs_left
    if left is not None and pair("discs_left", left)[0] == 0:
        raise InputError(
            "Impossible situation: you have no discs left to shoot. Count the disc in your hand."
        )
    return state_in(position, twenties, discs_left, setting)


def _most_left(position: Position, twenties: tuple[int, int], side_discs: int) -> tuple[int, int]:
    """Return the most discs that each side can have left, given those on the board and the 20s.

    I have at least the one in my hand, and they have as many as I do, or one fewer.
    """
    my_most = side_discs - len(position.mine) - twenties[0]
    their_most = side_discs - len(position.theirs) - twenties[1]
    mine = max(min(my_most, their_most + 1), 1)
    theirs = mine if their_most >= mine else mine - 1
    return mine, theirs
