"""Writing a report."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crokistats.analysis.results import Result
from crokistats.coaching.blocks import Document, Section
from crokistats.coaching.brief import Brief, Positions, as_terms
from crokistats.coaching.forms import PAPERS, SUFFIXES, in_form_of
from crokistats.coaching.pupil import as_pupil
from crokistats.coaching.sections.actions import actions_section, practice_section
from crokistats.coaching.sections.basis import basis_section
from crokistats.coaching.sections.shots import cards_section, maps_section, when_section
from crokistats.coaching.sections.since import since_section
from crokistats.coaching.sections.standing import open_twenty_section, points_section
from crokistats.engine.jit.compiling import compile_engine
from crokistats.errors import one_of
from crokistats.fitting.player.sources import PlayerRecords, RecordSource
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.players.sources import PlayerLike
from crokistats.reporting import reporter, silenced
from crokistats.storage import FilePath, as_path, check_suffix, check_target, write_atomically

# In order. One that has nothing to say gives None.
SECTIONS: list[Callable[[Brief], Section | None]] = [
    actions_section,
    open_twenty_section,
    since_section,
    points_section,
    cards_section,
    maps_section,
    when_section,
    practice_section,
    basis_section,
]


class ReportQuestion(NamedTuple):
    """`players` has each one reported on, by name. Without an `opponent`, each faced the next level up."""

    players: dict[str, Player]
    opponent: Player | None
    positions: tuple[Position, ...]
    habit: str
    setting: Setting

    @classmethod
    def of(cls, briefs: list[Brief]) -> "ReportQuestion":
        players, terms = {brief.pupil.name: brief.pupil.player for brief in briefs}, briefs[0].terms
        return cls(
            players, terms.opponent, tuple(position for _, position in terms.positions), terms.habit, terms.setting
        )


@dataclass(frozen=True, eq=False, repr=False)
class Report(Result):
    """What `report` or `club_report` wrote.

    path: the file.
    actions: each change that gains something, best first: the `action` in words, its `gain` in points a game (under
        the classic rules, a round), the 95% interval `low` to `high`, and the `n` rounds replayed. For a club, each
        player's, with their `player` and `file`.
    notes: sentences on how the player was read.
    """

    question: ReportQuestion
    path: Path
    actions: pd.DataFrame
    notes: tuple[str, ...] = ()
    _PARTS = "path actions"

    @property
    def table(self) -> pd.DataFrame:
        """The same as `actions`."""
        return self.actions

    def __str__(self) -> str:
        return f"Wrote {self.path}"


def report(
    player: PlayerLike | RecordSource | PlayerRecords,
    out: FilePath,
    name: str | None = None,
    *,
    opponent: PlayerLike | None = None,
    positions: Positions | None = None,
    habit: str = "best",
    since: FilePath | None = None,
    paper: str = "a4",
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Report:
    """Write a coaching report, as a web page or a PDF by the suffix of `out`.

    `player` is a `Player`, a fit, or the path of a sheet, match file or profile. `name` picks a sheet's rows, and is
    the title. `opponent` is by default ten more open 20s in a hundred. `positions` are for the cards: a list, or a dict
    by title. `habit` is the player's style, as in `play_rounds`. `since` is an earlier profile to compare with.
    `paper` is "a4" or "letter".
    """
    setting, paper = Setting.of(board, rules, seed), one_of("paper", paper, PAPERS)
    path, terms = as_out(out, player, opponent, since, board), as_terms(opponent, positions, habit, since, setting)
    brief = Brief(as_pupil(player, name, setting), terms)
    write_atomically(path, in_form_of(path, documents([brief])[0], paper))
    return Report(ReportQuestion.of([brief]), path, actions_table(brief), tuple(filter(None, [brief.pupil.note])))


def as_out(out: object, *inputs: object) -> Path:
    path = as_path("out", out, "Give a file's name, such as report.pdf.")
    check_suffix(path, SUFFIXES)
    check_target(path, keep=inputs)
    return path


def documents(briefs: list[Brief]) -> list[Document]:
    compile_engine()
    done = reporter("Writing the report", len(briefs) * len(SECTIONS))
    done(0)
    made = []
    with silenced():
        for number, brief in enumerate(briefs):
            sections = []
            for section in SECTIONS:
                sections.append(section(brief))
                done(number * len(SECTIONS) + len(sections))
            title = brief.pupil.name or "Your game"
            made.append(Document(title, "Crokinole coaching report", [each for each in sections if each]))
    return made


def actions_table(brief: Brief) -> pd.DataFrame:
    rows = [(weakness.title, *gain) for weakness, gain in brief.priced]
    return pd.DataFrame(rows, columns=["action", "gain", "low", "high", "n"])
