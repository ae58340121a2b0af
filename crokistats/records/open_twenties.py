"""One player's open-20 record, pooled from a practice sheet."""

from dataclasses import dataclass

from crokistats.errors import InputError, quoted
from crokistats.records import labels
from crokistats.records.grids import FilePath
from crokistats.records.names import pick
from crokistats.records.summaries import without_summaries
from crokistats.records.table import read_table
from crokistats.records.tally import tally


@dataclass(frozen=True)
class OpenTwentyRecord:
    name: str  # as the sheet spells it; "" if it names nobody
    attempts: int
    made: int

    @property
    def rate(self) -> float:
        return self.made / self.attempts


def open_twenty_record(path: FilePath, name: str | None = None) -> OpenTwentyRecord:
    """The sum of one player's open-20 rows. `name` may be left out if the sheet has one player.

    Only the player, the drill and the counts are read, so a fault in another column does not matter.
    """
    table = without_summaries(read_table(path))
    shots = tally(table)
    players = labels.players(table)
    player = pick(table.grid.source, list(dict.fromkeys(players)), name)
    kinds = enumerate(zip(players, labels.drills(table), strict=True))
    rows = [index for index, kind in kinds if kind == (player, labels.OPEN_TWENTY)]
    attempts = sum(shots.attempts[index] for index in rows)
    if not attempts:
        raise InputError(
            f"{table.grid.source} has no open-20 attempts{f' by {quoted(player)}' if player else ''}. "
            f"Add a row whose drill is '{labels.OPEN_TWENTY}' or blank."
        )
    return OpenTwentyRecord(player, attempts, sum(shots.made[index] for index in rows))
