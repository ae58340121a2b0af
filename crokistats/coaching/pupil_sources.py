"""The pupil that a caller gives, in any of the forms of a player."""

import dataclasses

import pandas as pd

from crokistats.api.players import PlayerLike, PlayerSource, open_player, pick_player
from crokistats.coaching.pupil import Pupil, pupil_of_fit, pupil_of_source
from crokistats.errors import InputError, quoted
from crokistats.fitting.player.fit import Fit
from crokistats.fitting.player.from_records import fit
from crokistats.fitting.player.sources import PlayerRecords, RecordSource, as_record
from crokistats.game.setting import Setting
from crokistats.records.practice.choices import ColumnChoices
from crokistats.text import LONGEST_NAME


def as_pupil(
    player: PlayerLike | PlayerSource | RecordSource | PlayerRecords,
    name: str | None,
    setting: Setting,
    columns: ColumnChoices | None = None,
) -> Pupil:
    """Return the pupil that a caller gives.

    `name` picks the rows of a sheet that has names, or else is the title.
    """
    if name is not None and (not isinstance(name, str) or len(name) > LONGEST_NAME):
        raise InputError(f"name is {quoted(name)}. Give text of up to {LONGEST_NAME} characters.")
    if isinstance(player, Fit):
        return pupil_of_fit(player, name or player.name, setting.board)
    given = player if isinstance(player, pd.DataFrame | PlayerRecords) else open_player(player)
    if isinstance(given, PlayerSource):
        source = pick_player(given, None, columns)  # this refuses any `columns`
        return pupil_of_source(source, name, setting.board)
    return _pupil_of_record(as_record(given, columns, setting), name, setting)


def _pupil_of_record(record: PlayerRecords, name: str | None, setting: Setting) -> Pupil:
    """Fit a player of a record, and return them as a pupil."""
    names_nobody = record.players == [""]
    is_no_seat = bool(record.shots) and name not in record.players
    if names_nobody or is_no_seat:  # so the name picks no rows, and is only the title
        found = fit(record, None, **setting.keywords)
    else:
        found = fit(record, name, **setting.keywords)
        name = found.name
    return dataclasses.replace(
        pupil_of_fit(found, name, setting.board),
        reading_notes=record.news,
        notes=(*record.news, *found.left_out),
        shots=record.shots,
        matches=record if record.is_matches else None,
    )
