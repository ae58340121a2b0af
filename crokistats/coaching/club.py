"""Writing a report for each player of a sheet, and an overview of them all."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from crokistats.api.players import PlayerLike
from crokistats.api.seating import StrategyLike
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.club_page import club_page
from crokistats.coaching.forms import PAPERS, render
from crokistats.coaching.options import Positions, ReportOptions, as_options
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.coaching.report import (
    Report,
    ReportQuestion,
    actions_table,
    as_report_path,
    documents,
    homework_table,
)
from crokistats.errors import InputError, one_of
from crokistats.fitting.player.from_records import fit
from crokistats.fitting.player.sources import PlayerRecords, RecordSource, as_record
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.messages import Message, Terms
from crokistats.output_kinds import DOCUMENT
from crokistats.records.practice.choices import ColumnChoices
from crokistats.storage import FilePath, check_target, write_atomically
from crokistats.text import as_name

MOST_PLAYERS = 100
_LONGEST_SLUG = 40


@dataclass(frozen=True)
class ClubTooLarge(Message):
    """A sheet has more players than a club report takes."""

    source: str
    players: int

    def words(self, terms: Terms) -> str:
        return (
            f"{terms.file(self.source)} has {self.players} players, "
            f"over a club report's limit of {MOST_PLAYERS}. "
            f"Split it into sheets of up to {MOST_PLAYERS} players."
        )


def club_report(
    sheet: RecordSource,
    out: FilePath,
    *,
    opponent: PlayerLike | None = None,
    positions: Positions | None = None,
    habit: StrategyLike = "best",
    full: bool = False,
    paper: str = "a4",
    columns: ColumnChoices | None = None,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Report:
    """Return a Report after writing an overview of a sheet's players, and a report for each.

    Each report is kept as soon as it is made. A player who cannot be fitted gets a line in the
    overview, and no report.

    Args:
        sheet: The path of a practice sheet or a match file, or a DataFrame of either, with up to
            100 players.
        out: The overview's file, ending in .html or .pdf. The players' reports go beside it, so
            that club.pdf has club-01-name.pdf and so on.
        opponent: Whom the gains are measured against: a Player, a Fit, a level such as "expert", a
            rate such as "64%" or 0.64, or the path of a profile, sheet or match file. By default,
            each player faces one who makes ten more open 20s in a hundred.
        positions: Up to 12 positions to add shot cards for, as Positions or text, in a list or in a
            dict by title. By default, a full report has four common ones.
        habit: How the players choose their shots: "best", "usual", "twenty", "takeout", "peel" or
            "hide", or a strategy of your own, as in `play_rounds`.
        full: Whether to add the rest: the open 20 in detail, where the points go, shot cards, maps,
            what to play when, any recorded rounds, and what it all rests on.
        paper: The size of a PDF's pages: "a4" or "letter".
        columns: What to take a sheet's columns as, where it leaves a doubt, as in `read_practice`.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        >>> import pandas as pd
        >>> sheet = pd.DataFrame({"player": ["Sample A"], "attempts": [100], "made": [62]})
        >>> written = cs.club_report(sheet, "club.html")
        >>> sorted(file.name for file in written.path.parent.glob("club*.html"))
        ['club-01-sample-a.html', 'club.html']
    """
    path = as_report_path(out)
    paper = one_of("paper", paper, PAPERS)
    record = as_record(sheet, columns)
    options = as_options(Setting.of(board, rules, seed), opponent, positions, habit, full=full)
    if len(record.players) > MOST_PLAYERS:
        raise InputError(ClubTooLarge(record.source, len(record.players)))

    assessments, left_out = _assess_each(record, options, path)
    for file in assessments:
        check_target(file, DOCUMENT)
    for file, document in zip(assessments, documents(list(assessments.values())), strict=True):
        write_atomically(file, render(file, document, paper))
    write_atomically(path, render(path, club_page(record, assessments, left_out), paper))

    actions = []
    homework = []
    for file, assessment in assessments.items():
        name = assessment.pupil.name
        actions.append(actions_table(assessment).assign(player=name, file=file.name))
        homework.append(homework_table(assessment).assign(player=name))
    return Report(
        ReportQuestion.of(list(assessments.values())),
        path,
        actions=pd.concat(actions, ignore_index=True),
        notes=(*record.news, *(f"{name} has no report. {why}" for name, why in left_out)),
        homework=pd.concat(homework, ignore_index=True),
    )


def _assess_each(
    record: PlayerRecords, options: ReportOptions, overview: Path
) -> tuple[dict[Path, Assessment], list[tuple[str, str]]]:
    """Fit each player of a record. If none can be fitted, the first one's error is raised.

    Returns:
        Each assessment by the path of its report, and the name of each player who has none with a
        sentence on why.
    """
    setting = options.setting
    assessments = {}
    errors = {}
    for number, name in enumerate(record.players or [record.pick(None)], start=1):
        try:
            pupil = as_pupil(fit(record, name, **setting.keywords), None, setting)
        except InputError as error:
            errors[name] = error
        else:
            file = overview.with_stem(f"{overview.stem}-{number:02}{_slug(name)}")
            assessments[file] = Assessment(pupil, options)
    if not assessments:
        raise next(iter(errors.values()))
    left_out = [(as_name(name), str(error)) for name, error in errors.items()]
    left_out += [(as_name(name), "Their rows have no shots.") for name in record.idle]
    return assessments, left_out


def _slug(name: str) -> str:
    """Return a player's name as the end of a file's name, such as `-sample-a`.

    It has only ASCII letters, digits and hyphens, so that no name can choose a folder. Two names
    may give the same slug, and the number before it tells them apart.
    """
    # Unicode splits most accents from their letters, but not the stroke of the Polish "ł".
    unaccented = unicodedata.normalize("NFKD", name.lower().replace("ł", "l"))
    in_ascii = unaccented.encode("ascii", "ignore").decode()
    slug = "".join(f"-{word}" for word in re.findall(r"[a-z0-9]+", in_ascii))
    return slug[:_LONGEST_SLUG].rstrip("-")
