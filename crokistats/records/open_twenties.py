"""One player's open-20 record, pooled from a practice sheet."""

from dataclasses import dataclass

from crokistats.errors import InputError, did_you_mean, quoted
from crokistats.records import labels
from crokistats.records.cells import folded, tidy
from crokistats.records.grids import FilePath
from crokistats.records.summaries import without_summaries
from crokistats.records.table import read_table
from crokistats.records.tally import tally

_NAMES_SHOWN = 5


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
    player = _pick(table.grid.source, list(dict.fromkeys(players)), name)
    kinds = enumerate(zip(players, labels.drills(table), strict=True))
    rows = [index for index, kind in kinds if kind == (player, labels.OPEN_TWENTY)]
    attempts = sum(shots.attempts[index] for index in rows)
    if not attempts:
        raise InputError(
            f"{table.grid.source} has no open-20 attempts{f' by {quoted(player)}' if player else ''}. "
            f"Add a row whose drill is '{labels.OPEN_TWENTY}' or blank."
        )
    return OpenTwentyRecord(player, attempts, sum(shots.made[index] for index in rows))


def _pick(source: str, players: list[str], name: str | None) -> str:
    shown = ", ".join(map(quoted, players[:_NAMES_SHOWN])) + (", ..." if players[_NAMES_SHOWN:] else "")
    if name is not None and not isinstance(name, str):
        raise InputError(f"name is {quoted(name)}. Give a player's name as text.")
    if not name:
        if len(players) > 1:
            raise InputError(f"{source} has {len(players)} players: {shown}. Pick one with --name.")
        return players[0]
    if players == [""]:
        raise InputError(f"{source} names no players. Leave out --name, or add a 'player' column.")
    wanted = folded(name)
    for player in players:
        if folded(player) == wanted:
            return player
    raise InputError(f"{source} has no player {quoted(name)}.{_nearest(name, players) or f' Pick one of {shown}.'}")


def _nearest(name: str, players: list[str]) -> str:
    # A first name or a surname alone is too unlike the full name for a spelling match.
    holding = [player for player in players if folded(name) in folded(player)][:_NAMES_SHOWN]
    if holding:
        return f" Did you mean {' or '.join(map(quoted, holding))}?"
    return did_you_mean(tidy(name), players)
