"""Reviewing recorded rounds, shot by shot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from crokistats.analysis.results import DrawnResult
from crokistats.api.recorded import as_recorded, seating_of
from crokistats.api.seating import Side
from crokistats.camera.film.film import Film
from crokistats.coaching.review_tables import kinds_table, shots_table
from crokistats.errors import InputError, listed, one_of, whole_number
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.recorded_round import RecordedRound
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.messages import as_message
from crokistats.output_kinds import DOCUMENT
from crokistats.players.player import Player
from crokistats.presentation import describe, draw
from crokistats.records.shots.cells import MOST_NUMBER
from crokistats.records.shots.files import ShotsSource
from crokistats.records.shots.reader import ShotRecord
from crokistats.storage import FilePath, as_path, check_suffix, check_target, write_atomically
from crokistats.strategy.reviewing.record import FEW_ROUNDS, ReviewedRecord, review_record
from crokistats.words.strategy.review import opening_lines

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class ReviewQuestion(NamedTuple):
    """The checked arguments of `review`.

    `source` names the record, and `rounds` are the numbers of those reviewed. `players` are those
    of the four seats, clockwise from mine. In singles each player has two.
    """

    source: str
    rounds: tuple[int, ...]
    players: tuple[Player, ...]
    thorough: bool
    setting: Setting


@dataclass(frozen=True, eq=False, repr=False)
class Review(DrawnResult):
    """Recorded rounds, gone over shot by shot, as `review` returns them.

    Every chance is mine to win the round, from 0 to 1 with a tie as half, whoever shoots.

    Attributes:
        question: What was asked: the record's name as `source`, its `rounds`, the four seats'
            `players`, `thorough` and `setting`.
        table: A row for each shot, with its `round`, its number as `shot`, and the record's `by`
            and `plan`. `before` and `after` are the chances. `low` to `high` is the interval of
            `after`, and `hand_low` to `hand_high` its range over the hands that the players may
            have. Their `change` is the `choice` (the plan against the `best_plan`) plus the
            `stroke` (what happened against that plan's average). Where the plan is unknown those
            two are NaN, and `guess` names the plan that the outcome is most like. A `verdict` is
            not `sure` if it hangs on discs that were told roughly. `margin` is my expected final
            lead in points. `kind` is the kind of shot, `made` whether it was made, and `expected`
            the chance of that, from `expected_hand_low` to `expected_hand_high` over the hands.
            `happened` says what it did.
        kinds: A row for each shooter (`by`) and `kind` of shot. It has the `shots`, how many were
            `made` and `expected` (from `expected_hand_low` to `expected_hand_high`), and a
            `verdict` on that which allows for the range: "weaker", "stronger" or "as expected".
            `gain` (from `low` to `high`) is what the strokes gained the shooter in each round
            against the typical hand, and `choice` what the known choices did.
        notes: Sentences on how the record was read, and on any plan that could not be used.

    Example:
        >>> record = cs.replay("expert", "novice").record
        >>> shots = cs.review(record, "expert", "novice", thorough=False).table
        >>> unexplained = shots["change"] - shots["choice"] - shots["stroke"]
        >>> print(len(shots), unexplained.abs().max() < 1e-9)
        16 True
    """

    question: ReviewQuestion
    _record: ReviewedRecord
    notes: tuple[str, ...] = ()
    _PARTS = "table kinds"

    @cached_property
    def table(self) -> pd.DataFrame:
        return shots_table(self._record.shots)

    @cached_property
    def kinds(self) -> pd.DataFrame:
        return kinds_table(self._record.summaries)

    def __str__(self) -> str:
        return describe(self._record)

    def plot(self, ax: "Axes | None" = None, *, round: int | None = None) -> "Axes":
        """Draw my chance shot by shot, and return the axes.

        For several rounds, my points by kind of shot are drawn instead.

        Args:
            ax: The matplotlib axes to draw on. By default, a new figure.
            round: The number of one round of several, to draw its chances.
        """
        if round is None:
            return draw(self._record, ax)
        (played,) = _numbered(self._record.rounds, [round], self.question.source)
        return draw(self._record, ax, played)

    def save(self, path: FilePath, *, paper: str = "a4", title: str | None = None) -> None:
        """Write the review as a web page or a PDF.

        Args:
            path: The file to write, ending in .html or .pdf.
            paper: The size of a PDF's pages: "a4" or "letter".
            title: The page's title, such as the players and the date. By default, "Review of your
                round".
        """
        # These load matplotlib, which a review that is only printed does not need.
        from crokistats.coaching.forms import PAPERS, SUFFIXES, render
        from crokistats.coaching.review_pages import review_page

        target = as_path("path", path, "Give a file's name, such as review.pdf.")
        paper = one_of("paper", paper, PAPERS)
        check_suffix(target, SUFFIXES)
        check_target(target, DOCUMENT)
        heading = None if title is None else str(title)
        document = review_page(self._record, self.question.source, heading)
        write_atomically(target, render(target, document, paper))


def headlines(found: Review) -> list[str]:
    """Return the first sentences of a review."""
    return opening_lines(found._record)  # noqa: SLF001


def review(
    record: ShotsSource | Film,
    player: Side,
    opponent: Side | None = None,
    *,
    mine: str | None = None,
    rounds: Iterable[int] | None = None,
    thorough: bool | None = None,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Review:
    """Return the chance to win around each shot of a record, and what each shot was worth.

    Where a shot's plan is known, its worth is split into the choice and the stroke.

    Args:
        record: A record of shots, as `read_shots` takes or returns it, or as `Replay.record`,
            `play_shots` or `shot_table` gives it. A Film of whole rounds, or its path, will do too.
        player: Who "me" is: a Player, a Fit, a level such as "expert", a rate such as "64%" or
            0.64, or the path of a profile, sheet or match file. In doubles, a list of two gives me
            and my partner.
        opponent: The other side, in any of the forms of `player`, with the left one first. By
            default, "competitive".
        mine: My colour in a film. By default, that of the player at the bottom of the picture, or
            the first to shoot.
        rounds: The numbers of the rounds to review. By default, all.
        thorough: Whether to search each turn as `advise` does, and play it on, which takes some
            seconds a round. Otherwise the best plan is the best of self-play's. By default, a
            review of up to six rounds is thorough.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9". The record shows
            whether it is doubles.
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        >>> last = cs.review("data/round.csv", "60%", "60%", thorough=False).table.iloc[-1]
        >>> print(last["before"] > 0.85, last["after"], last["verdict"])
        True 0.0 costly stroke
    """
    setting = Setting.of(board, rules, seed)
    read = as_recorded(record, mine, setting)
    seating = seating_of(read, player, opponent, setting)
    setting = seating.setting
    chosen = _chosen_rounds(read, rounds)
    is_thorough = len(chosen) <= FEW_ROUNDS if thorough is None else bool(thorough)
    reviewed = review_record(chosen, seating, is_thorough, list(map(as_message, read.news)))
    numbers = tuple(played.number for played in chosen)
    question = ReviewQuestion(read.source, numbers, seating.players, is_thorough, setting)
    return Review(question, reviewed, tuple(map(str, reviewed.notes)))


def _chosen_rounds(read: ShotRecord, rounds: Iterable[int] | None) -> Sequence[RecordedRound]:
    """Return the rounds that the caller asks for. One number alone need not be in a list."""
    if rounds is None:
        return read.rounds
    if isinstance(rounds, int):
        rounds = [rounds]
    numbers = listed("rounds", rounds, "rounds' numbers, such as [1, 3]")
    return _numbered(read.rounds, numbers, read.source)


def _numbered(
    rounds: Iterable[RecordedRound], numbers: Iterable[object], source: str
) -> list[RecordedRound]:
    """Return the rounds with the caller's numbers, in the record's order."""
    by_number = {played.number: played for played in rounds}
    wanted = {whole_number("A round's number", number, 0, MOST_NUMBER) for number in numbers}
    if missing := wanted - by_number.keys():
        raise InputError(
            f"{source} has no round {min(missing)}. "
            f"Its rounds are numbered from {min(by_number)} to {max(by_number)}."
        )
    return [played for number, played in by_number.items() if number in wanted]
