"""What a caller gives as a record: a sheet, a match file, a record of shots or a film."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from crokistats.camera.film.film import Film, as_film
from crokistats.errors import InputError
from crokistats.fitting.player.batches import Batches
from crokistats.fitting.player.from_film import batches_of_film, shooter_meant
from crokistats.fitting.player.from_rounds import batches_of_rounds
from crokistats.fitting.player.from_sheet import batches_of_sheet
from crokistats.game.board import Board
from crokistats.game.recorded_round import ME
from crokistats.game.setting import Setting
from crokistats.messages import Message, Terms
from crokistats.records.kinds import MATCHES, SHOTS
from crokistats.records.matches.frames import with_one_spelling
from crokistats.records.matches.hammer import without_hammer_notes
from crokistats.records.matches.reader import holds_matches, read_match_tables
from crokistats.records.names import identity, pick, spellings
from crokistats.records.practice.choices import Choices, ColumnChoices
from crokistats.records.practice.reader import practice_in
from crokistats.records.sheets.grids import FRAME
from crokistats.records.shots.files import record_file
from crokistats.records.shots.reader import ShotRecord, is_shot_record, shot_record_in
from crokistats.storage import File, FilePaths

RecordSource = FilePaths | File | pd.DataFrame | Film


@dataclass(frozen=True)
class ColumnsNeedPracticeSheet(Message):
    """Columns were chosen for a record that is no practice sheet. `kind` says what it is."""

    file: str
    kind: str

    def words(self, terms: Terms) -> str:
        return (
            f"{terms.file(self.file)} is {self.kind}, "
            f"and {terms.argument('columns')} is for practice sheets. Leave it out."
        )


class PlayerRecords(NamedTuple):
    """One or more players' records, of any kind.

    Attributes:
        source: How a message names them.
        rows: A table with a column `player`: a sheet's rows, a match file's games, or the shots of
            recorded rounds or of a film.
        is_matches: Whether they are a match file.
        rounds: A match file's rounds, if it has them.
        reading: A line on what became of each column of a sheet, and of every row left out.
        notes: Whatever else the reader has to say.
        is_plain: Whether the reading holds no news.
        shots: A record of shots, whose players are its seats.
        film: A film, whose players are its colours.
        idle: The players of a sheet who are only on rows that have no shots.
    """

    source: str
    rows: pd.DataFrame
    is_matches: bool = False
    rounds: pd.DataFrame | None = None
    reading: str = ""
    notes: tuple[Message | str, ...] = ()
    is_plain: bool = True
    shots: ShotRecord | None = None
    film: Film | None = None
    idle: tuple[str, ...] = ()

    @property
    def players(self) -> list[str]:
        """The players' names, in the order in which they first appear."""
        return list(dict.fromkeys(self.rows["player"].dropna().astype(str)))

    @property
    def news(self) -> tuple[str, ...]:
        """What a user should be told of how the records were read, whatever they asked for."""
        notes = tuple(map(str, self.notes))
        return notes if self.is_plain else (self.reading, *notes)

    def pick(self, name: str | None) -> str:
        """Return the player whom `name` means, as the records spell it.

        None will do for the only player, and in a record of shots it means "me".
        """
        if self.film:
            return shooter_meant(self.film, name)
        if not self.players:
            raise InputError(f"{self.source} has no rows of shots. Fill some in.")
        default = ME if self.shots else None
        return pick(self.source, self.players, name or default)

    def batches_of(self, player: str, board: Board) -> Batches:
        """Return one player's shots as the fit takes them. A match file has none."""
        if self.film:
            return batches_of_film(self.film, player, board)
        if self.shots:
            return batches_of_rounds(self.shots.rounds, player, board)
        if self.is_matches:
            return Batches({}, "middle")
        theirs = self.rows[self.rows["player"] == player].to_dict("records")
        rows = [{str(name): cell for name, cell in row.items() if pd.notna(cell)} for row in theirs]
        return batches_of_sheet(rows, board)


def as_record(
    source: RecordSource | PlayerRecords,
    columns: ColumnChoices | None = None,
    setting: Setting | None = None,
) -> PlayerRecords:
    """Return the records in a caller's file or DataFrame. The content tells which kind it is.

    `columns` is as in `read_practice`. Recorded rounds must fit the `setting`, or else the classic
    rules.
    """
    if isinstance(source, PlayerRecords):
        return source
    if film := as_film(source):
        return _film_records(film, columns)
    if isinstance(source, pd.DataFrame):
        return _frame_records(source, columns, setting)
    assert not isinstance(source, Film)
    file = record_file(source)
    if holds_matches(file):
        return _match_records(file, columns)
    if is_shot_record(file):
        return _shot_records(file, columns, setting)
    return _sheet_records(file, Choices.of(columns, fills_down=True))


def _frame_records(
    table: pd.DataFrame, columns: ColumnChoices | None, setting: Setting | None
) -> PlayerRecords:
    """Return the records in a DataFrame, which may be one that a reader returned."""
    is_of_games = "attempts" not in table and "my_twenties" not in table
    if {"player", "opponent", "twenties"} <= set(table.columns) and is_of_games:
        return PlayerRecords(FRAME, with_one_spelling(table), is_matches=True)
    if "made" in table:
        # These only repeat `made`, and a percentage without its sign could be misread.
        table = table.drop(columns=["percent", "missed"], errors="ignore")
    file = record_file(table)
    if is_shot_record(file):
        return _shot_records(file, columns, setting)
    return _sheet_records(file, Choices.of(columns, fills_down=False))


def _film_records(film: Film, columns: ColumnChoices | None) -> PlayerRecords:
    source = film.question.source
    if columns:
        raise InputError(ColumnsNeedPracticeSheet(source, "a film"))
    rows = film.shots.assign(player=film.shots["colour"])
    return PlayerRecords(source, rows, notes=film.notes, film=film)


def _match_records(file: File, columns: ColumnChoices | None) -> PlayerRecords:
    if columns:
        raise InputError(ColumnsNeedPracticeSheet(file.name, MATCHES.words))
    tables = without_hammer_notes(read_match_tables(file))  # a fit does not use the hammer
    return PlayerRecords(
        file.name, tables.games, is_matches=True, rounds=tables.rounds, notes=tables.messages
    )


def _shot_records(
    file: File, columns: ColumnChoices | None, setting: Setting | None
) -> PlayerRecords:
    if columns:
        raise InputError(ColumnsNeedPracticeSheet(file.name, SHOTS.words))
    shots = shot_record_in(file, setting or Setting(), any_rules=True, allows_gaps=True)
    return PlayerRecords(
        file.name,
        pd.DataFrame({"player": [line.by for line in shots.lines]}),
        reading=shots.reading,
        notes=shots.notes,
        is_plain=shots.is_plain,
        shots=shots,
    )


def _sheet_records(file: File, choices: Choices) -> PlayerRecords:
    columns, report = practice_in(file, choices)
    rows = columns.table()
    shooters = set(map(identity, rows["player"].unique()))
    absentees = dict.fromkeys(spellings(report.absentees).values())
    return PlayerRecords(
        file.name,
        rows,
        reading=report.reading(file.name),
        notes=tuple(report.notes),
        is_plain=report.is_plain,
        idle=tuple(name for name in absentees if identity(name) not in shooters),
    )
