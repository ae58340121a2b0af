"""One round of self-play, shot by shot."""

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from crokistats.analysis.play import Play, play_in
from crokistats.analysis.results import DrawnResult
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene
from crokistats.errors import InputError
from crokistats.game.position import Position
from crokistats.game.recorded_round import seats_of, shot_as_a_plan
from crokistats.game.round_state import RoundState
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.players.player import Player
from crokistats.presentation import describe, draw, frame
from crokistats.rows import spread
from crokistats.strategy.games import game_rounds
from crokistats.strategy.rounds import play_seated_rounds, round_key
from crokistats.strategy.seating import Seating
from crokistats.strategy.self_play.playout import AFTER, MEANT

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Turn(NamedTuple):
    """One shot of a replayed round.

    Attributes:
        seat: Who shot: 0 to 3, clockwise, with side a in 0 and 2. In singles, 0 or 1.
        play: The shot and what it did, as that seat sees it.
        twenties, totals: The 20s and the totals after it, as `(side a, side b)`.
    """

    seat: int
    play: Play
    twenties: tuple[int, int]
    totals: tuple[int, int]

    def __str__(self) -> str:
        return describe(self)


@dataclass(frozen=True)
class _TurnRow:
    """A row of `Replay.table`."""

    seat: int
    place: float
    aim: float
    speed: float
    tags: str
    a_twenties: int
    b_twenties: int
    a_total: int
    b_total: int


@dataclass(frozen=True)
class _RecordRow:
    """A row of `Replay.record`, in the form in which a sheet of shots has it."""

    by: str
    my_twenties: int
    their_twenties: int
    position: str
    plan: str
    shot: Shot = spread()


class ReplayQuestion(NamedTuple):
    """The checked arguments of `replay`.

    `players` are those of the four seats, clockwise from side a's. In singles each player has two.
    """

    players: tuple[Player, ...]
    number: int
    game: int | None
    styles: tuple[str, ...]
    allow_for_bias: bool
    setting: Setting


@dataclass(frozen=True, repr=False)
class Replay(DrawnResult):
    """One simulated round, shot by shot, as `replay` returns it.

    In words and pictures, the first side given is A and the second is B.

    Attributes:
        question: What was asked: the four seats' `players`, the round's `number` and `game`,
            `styles`, `allow_for_bias` and `setting`.
        turns: The shots in order. Each has its `seat`, its `play` as that seat sees it, and the
            `twenties` and `totals` after it, as `(A, B)`. `table` has them as rows.
        plans: The Shot that was meant on each turn.

    Example:
        >>> played = cs.replay("expert", "novice")
        >>> len(played.turns), [turn.seat for turn in played.turns[:4]]
        (16, [0, 1, 0, 1])
    """

    question: ReplayQuestion
    turns: tuple[Turn, ...]
    plans: tuple[Shot, ...] = ()

    @functools.cached_property
    def table(self) -> "pd.DataFrame":
        """A row for each turn: its `seat`, the shot as played, its `tags`, and the score after."""
        rows = []
        for turn in self.turns:
            tags = " ".join(sorted(turn.play.tags))
            shot = turn.play.shot
            played = (shot.place, shot.aim, shot.speed)
            rows.append(_TurnRow(turn.seat, *played, tags, *turn.twenties, *turn.totals))
        return frame(rows)

    @property
    def record(self) -> "pd.DataFrame":
        """The round as a record of shots, like that of `read_shots`, with A as me.

        `review` and `fit` take it.
        """
        seats = seats_of(self.question.setting.rules)
        rows = []
        for turn, plan in zip(self.turns, self.plans, strict=True):
            seat = seats[turn.seat]
            position = str(seat.my_view(turn.play.position))
            intended = shot_as_a_plan(plan.place, plan.aim, plan.speed)
            rows.append(_RecordRow(seat.name, *turn.twenties, position, intended, turn.play.shot))
        return frame(rows)

    def plot(self, ax: "Axes | None" = None, *, turn: int | None = None) -> "Axes":
        """Draw the round's shots as A sees them, a board for each, and return the first axes.

        Args:
            ax: The matplotlib axes to draw on. By default, a new figure.
            turn: The one turn to draw, counted from 0. By default, a new figure has them all, and a
                given `ax` has the last.
        """
        return draw(self, ax, turn=turn)


def replay_round(seating: Seating, number: int, game: int | None = None) -> Replay:
    """Play the round with this number again, alone or as part of a `game`, and keep every shot."""
    setting = seating.setting
    starter = 0 if game is None else _starter_of(seating, game, number)
    _, (log,) = play_seated_rounds(seating, [starter], [round_key(setting, number, game)], AFTER)
    styles = tuple(map(str, seating.styles))
    question = ReplayQuestion(
        seating.players, number, game, styles, seating.allow_for_bias, setting
    )
    plans = tuple(Shot(*intended) for intended in log[:, MEANT:] if intended.any())
    return Replay(question, _turns_of(log[:, :MEANT], starter, setting), plans)


def _starter_of(seating: Seating, game: int, number: int) -> int:
    """Return the seat that starts a round of a game, which may depend on the rounds before it."""
    starters = game_rounds(seating, [game])["starter"]
    if number >= len(starters):
        raise InputError(
            f"Game {game} has no round {number}. Give one from 0 to {len(starters) - 1}."
        )
    return int(starters[number])


def _turns_of(shots: Floats, starter: int, setting: Setting) -> tuple[Turn, ...]:
    """Return the turns of a round, given a row of place, aim and speed for each shot as played."""
    state = RoundState(Position(), board=setting.board, rules=setting.rules)
    turns = []
    for count, shot in enumerate(shots):
        if not shot.any():  # the turn was passed, because discs blocked the whole line
            state = state.after(None)
            continue
        play = play_in(Scene(state.position, setting), Shot(*shot))
        state = state.after(play)
        seat = (starter + count) % setting.rules.seat_count
        # The state is now the next shooter's, so it has side a first after a shot of side b.
        if seat % 2 == 1:
            turns.append(Turn(seat, play, state.twenties, state.score))
        else:
            turns.append(Turn(seat, play, state.twenties[::-1], state.score[::-1]))
    return tuple(turns)
