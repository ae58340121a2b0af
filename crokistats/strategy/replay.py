"""One round of self-play, shot by shot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from crokistats.analysis.play import Play, play
from crokistats.analysis.results import Drawn
from crokistats.errors import InputError, whole_number
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position, opponents_view, score
from crokistats.game.rules import Rules
from crokistats.game.shot import Shot
from crokistats.strategy.games import MOST_GAMES, game_rounds
from crokistats.strategy.rounds import MOST_ROUNDS, play_from, round_key
from crokistats.strategy.seating import Seating, Side
from crokistats.strategy.self_play.playout import AFTER
from crokistats.strategy.styles import BOTH_BEST
from crokistats.words.plays import ruling_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIDES = ("A", "B")


class Turn(NamedTuple):
    """seat: 0 to 3, clockwise, with the first side given in 0 and 2; in singles, 0 or 1.
    play: the shot, as that seat sees it. twenties, totals: after it, of the first side given and of the second.
    """

    seat: int
    play: Play
    twenties: tuple[int, int]
    totals: tuple[int, int]

    def __str__(self) -> str:
        partner = f"{self.seat // 2 + 1}" if self.play.rules.doubles else ""
        standing = f"A {self.totals[0]}, B {self.totals[1]}."
        return f"{SIDES[self.seat % 2]}{partner} shoots. {ruling_words(self.play)} {standing}"


@dataclass(frozen=True, repr=False)
class Replay(Drawn):
    """A round's `turns`, in order. In words and pictures, the first side given is A and the second is B."""

    turns: tuple[Turn, ...]

    def __repr__(self) -> str:
        return "\n".join(f"{number:2}  {turn}" for number, turn in enumerate(self.turns, start=1))

    def plot(self, ax: "Axes | None" = None, *, turn: int | None = None) -> "Axes":
        """Draw every shot from A's seat, or one `turn`, counted from 0. On a given `ax`, by default the last."""
        from crokistats.plots.replay import plot_replay

        if turn is None and ax is None:
            return plot_replay(self.turns, range(len(self.turns)), None)
        last = len(self.turns) - 1
        return plot_replay(self.turns, [last if turn is None else whole_number("turn", turn, 0, last)], ax)


def replay(
    a: Side,
    b: Side,
    number: int = 0,
    *,
    game: int | None = None,
    styles: Sequence[str] = BOTH_BEST,
    allow_for_bias: bool = True,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Replay:
    """Row `number` of `play_rounds(a, b)`, or with `game` that round of that row of `play_games(a, b)`.

    Give the same keywords. Rounds and games are counted from 0.
    """
    seating = Seating.of(a, b, styles, board, rules, allow_for_bias)
    number, starter = whole_number("number", number, 0, MOST_ROUNDS), 0
    if game is not None:
        game = whole_number("game", game, 0, MOST_GAMES)
        starters = game_rounds(seating, [game], seed)["starter"]
        if number >= len(starters):
            raise InputError(f"Game {game} has no round {number}. Give one from 0 to {len(starters) - 1}.")
        starter = int(starters[number])
    _, log = play_from(seating, [starter], [round_key(seed, number, game)], AFTER)

    rules, position, twenties, turns = seating.rules, Position(), (0, 0), []
    for seat, shot in enumerate(log[0], start=starter):
        if shot.any():  # all zeros if discs blocked the whole line
            played = play(position, Shot(*shot), board=board, rules=rules)
            position, twenties = played.position, (twenties[0] + played.twenties[0], twenties[1] + played.twenties[1])
            pairs = (twenties, score(position, twenties, board=board))
            turns.append(Turn(seat % rules.seat_count, played, *(pair[::-1] if seat % 2 else pair for pair in pairs)))
        position, twenties = opponents_view(position, rules.opposing_seats[0]), twenties[::-1]
    return Replay(tuple(turns))
