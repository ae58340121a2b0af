"""Writing a report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crokistats.analysis.results import Result
from crokistats.api.players import PlayerLike
from crokistats.api.seating import StrategyLike
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.blocks import Document, Section
from crokistats.coaching.forms import PAPERS, SUFFIXES, render
from crokistats.coaching.later import later_than
from crokistats.coaching.options import Positions, ReportOptions, as_options
from crokistats.coaching.pupil import Pupil
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.coaching.sections.actions import actions_section
from crokistats.coaching.sections.basis import basis_section
from crokistats.coaching.sections.by_score import by_score_section
from crokistats.coaching.sections.maps import maps_section
from crokistats.coaching.sections.open_twenty import open_twenty_section
from crokistats.coaching.sections.points import points_section
from crokistats.coaching.sections.position_cards import cards_section
from crokistats.coaching.sections.practice import practice_section
from crokistats.coaching.sections.rounds import rounds_section
from crokistats.coaching.sections.since import since_section
from crokistats.engine.jit.compiling import compile_engine
from crokistats.errors import one_of
from crokistats.fitting.player.sources import PlayerRecords, RecordSource
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.output_kinds import DOCUMENT
from crokistats.players.player import Player
from crokistats.records.practice.choices import ColumnChoices
from crokistats.reporting import reporter, silenced
from crokistats.storage import FilePath, as_path, check_suffix, check_target, write_atomically

SectionMaker = Callable[[Assessment], Section | None]

# The sections of a full report, in order. One that has nothing to say returns None.
SECTIONS: list[SectionMaker] = [
    actions_section,
    practice_section,
    rounds_section,
    open_twenty_section,
    since_section,
    points_section,
    cards_section,
    maps_section,
    by_score_section,
    basis_section,
]


class ReportQuestion(NamedTuple):
    """The checked arguments of `report` or `club_report`.

    `players` has each one reported on, by name. Without an `opponent`, each faced the next level
    up.
    """

    players: dict[str, Player]
    opponent: Player | None
    positions: tuple[Position, ...]
    habit: str
    setting: Setting

    @classmethod
    def of(cls, assessments: list[Assessment]) -> "ReportQuestion":
        """Return the question behind some assessments, which all have the same options."""
        players = {each.pupil.name: each.pupil.player for each in assessments}
        options = assessments[0].options
        positions = tuple(card.position for card in options.positions)
        return cls(players, options.opponent, positions, str(options.habit), options.setting)


@dataclass(frozen=True, eq=False, repr=False)
class Report(Result):
    """What `report` or `club_report` wrote.

    Attributes:
        question: What was asked: the `players` by name, the `opponent` if one was given,
            `positions`, `habit` and `setting`.
        path: The file. For a club, it is the overview.
        actions: A row for each change that gains something, best first. It has the `action` in
            words, its `gain` in points a game (under the classic rules, a round), the 95% interval
            `low` to `high`, which allows for the hands that the player may have, and the `n` rounds
            replayed. For a club it has each player's rows, with their `player` and `file`.
        notes: Sentences on how the player was read.
        homework: A row for each of the three drills, with its `drill` and `position` as a sheet has
            them, the `tries` in a set, the `pass_mark`, and the `chance` of reaching that today,
            from `hand_low` to `hand_high` over the hands that the player may have. For a club it
            has each `player`'s rows.

    Example:
        >>> written = cs.report("novice", "novice.html")
        >>> print(written)
        Wrote novice.html
        >>> list(written.actions.columns)
        ['action', 'gain', 'low', 'high', 'n']
    """

    question: ReportQuestion
    path: Path
    actions: pd.DataFrame
    notes: tuple[str, ...] = ()
    homework: pd.DataFrame = field(default_factory=pd.DataFrame)
    _PARTS = "path actions homework"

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
    habit: StrategyLike = "best",
    since: FilePath | None = None,
    full: bool = False,
    paper: str = "a4",
    columns: ColumnChoices | None = None,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Report:
    """Return a Report after writing a player's coaching report, as a web page or a PDF.

    It has two pages: where they stand today with three things to do, and their homework.

    Args:
        player: Whom it is for: a Player, a Fit, a level such as "expert", rates such as "64%" or
            "64%, takeouts 42/50", or the path of a profile, sheet, match file or record of shots. A
            DataFrame of any of those three will also do.
        out: The file to write, ending in .html or .pdf.
        name: The player's name. It picks their rows from a sheet, and is the title.
        opponent: Whom the gains are measured against, in any of the forms of `player` but a
            DataFrame. By default, a player who makes ten more open 20s in a hundred.
        positions: Up to 12 positions to add shot cards for, as Positions or text, in a list or in a
            dict by title. By default, a full report has four common ones.
        habit: How the player chooses their shots: "best", "usual", "twenty", "takeout", "peel" or
            "hide", or a strategy of your own, as in `play_rounds`.
        since: The path of an earlier profile, from `Fit.save`. It adds a comparison with the shots
            that are dated after it.
        full: Whether to add the rest: the open 20 in detail, where the points go, shot cards, maps,
            what to play when, any recorded rounds, and what it all rests on.
        paper: The size of a PDF's pages: "a4" or "letter".
        columns: What to take a sheet's columns as, where it leaves a doubt, as in `read_practice`.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        >>> written = cs.report("55%", "report.html", name="Sample A")
        >>> written.path.exists(), list(written.question.players)
        (True, ['Sample A'])
    """
    setting = Setting.of(board, rules, seed)
    paper = one_of("paper", paper, PAPERS)
    path = as_report_path(out)
    options = as_options(setting, opponent, positions, habit, since, full)
    pupil = as_pupil(player, name, setting, columns)
    later = later_than(options.since, pupil) if options.since else None
    assessment = Assessment(pupil, options, later)
    (document,) = documents([assessment])
    write_atomically(path, render(path, document, paper))
    return Report(
        ReportQuestion.of([assessment]),
        path,
        actions=actions_table(assessment),
        notes=assessment.pupil.notes,
        homework=homework_table(assessment),
    )


def default_report(pupil: Pupil, full: bool = False) -> tuple[Document, str | None]:
    """Return a player's report with the default options, and the title of any first action."""
    assessment = Assessment(pupil, as_options(Setting(pupil.board), full=full))
    (document,) = documents([assessment])
    first_action = assessment.priced[0].weakness.title if assessment.priced else None
    return document, first_action


def as_report_path(out: object) -> Path:
    """Return the caller's `out` as the path of an .html or .pdf file: a new one, or a report."""
    path = as_path("out", out, "Give a file's name, such as report.pdf.")
    check_suffix(path, SUFFIXES)
    check_target(path, DOCUMENT)
    return path


def documents(assessments: list[Assessment]) -> Iterator[Document]:
    """Yield the report of each assessment, and tell of progress section by section."""
    compile_engine()
    wanted = _sections_for(assessments[0].options)
    report_progress = reporter("Writing the report", len(assessments) * len(wanted))
    steps_done = 0
    report_progress(steps_done)
    for assessment in assessments:
        sections = []
        for make_section in wanted:
            with silenced():
                section = make_section(assessment)
            if section is not None:
                sections.append(section)
            steps_done += 1
            report_progress(steps_done)
        title = assessment.pupil.name or "Your game"
        yield Document(title, "Crokinole coaching report", sections)


def _sections_for(options: ReportOptions) -> list[SectionMaker]:
    """Return the two pages to hand out, with any other section that the options ask for."""
    if options.is_full:
        return SECTIONS
    wanted: list[SectionMaker] = [actions_section, practice_section]
    if options.since:
        wanted.append(since_section)
    if options.has_own_positions:
        wanted.append(cards_section)
    return [section for section in SECTIONS if section in wanted]


def homework_table(assessment: Assessment) -> pd.DataFrame:
    """Return `Report.homework` for one player."""
    rows = [
        (exercise.row["drill"], exercise.row.get("position", "open"), exercise.tries, *mark)
        for exercise, mark, *_ in assessment.homework
    ]
    columns = ["drill", "position", "tries", "pass_mark", "chance", "hand_low", "hand_high"]
    return pd.DataFrame(rows, columns=columns)


def actions_table(assessment: Assessment) -> pd.DataFrame:
    """Return `Report.actions` for one player."""
    rows = [(weakness.title, *gain) for weakness, gain in assessment.priced]
    return pd.DataFrame(rows, columns=["action", "gain", "low", "high", "n"])
