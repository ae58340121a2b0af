"""Players' names: one spelling of each, and picking one out of a file."""

from collections.abc import Iterable

from crokistats.errors import InputError, did_you_mean, quoted
from crokistats.records.sheets.cells import folded, tidy

PICK_ONE = "Pick one with --name."
_NAMES_SHOWN = 5


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Return a map from each name to its first spelling, ignoring case, spacing and the order of a team's partners."""
    people: dict[str, str] = {}
    sides: dict[tuple[str, ...], str] = {}
    usual = {}
    for name in dict.fromkeys(names):
        partners = [people.setdefault(folded(partner), partner.strip()) for partner in name.split("/")]
        usual[name] = sides.setdefault(_identity(name), "/".join(partners))
    return usual


def _identity(name: str) -> tuple[str, ...]:
    """Return a key that is equal for all spellings of one player's name, or of one team's, such as `A/B`."""
    return tuple(sorted(folded(name).split("/")))


def pick(source: str, players: list[str], name: str | None) -> str:
    """Return the one of `players` whom `name` means, or refuse it.

    `name` may be left out if there is only one player. `source` is how a refusal names the file.
    """
    shown = ", ".join(map(quoted, players[:_NAMES_SHOWN])) + (", ..." if players[_NAMES_SHOWN:] else "")
    if name is not None and not isinstance(name, str):
        raise InputError(f"name is {quoted(name)}. Give a player's name as text.")
    if not name:
        if len(players) > 1:
            raise InputError(f"{source} has {len(players)} players: {shown}. {PICK_ONE}")
        return players[0]
    if players == [""]:
        raise InputError(f"{source} names no players. Leave out --name, or add a 'player' column.")
    wanted = _identity(name)
    for player in players:
        if _identity(player) == wanted:
            return player
    raise InputError(f"{source} has no player {quoted(name)}.{_nearest(name, players) or f' Pick one of {shown}.'}")


def _nearest(name: str, players: list[str]) -> str:
    """Return a sentence such as ` Did you mean 'Sample A'?`, with a space before it, or "" if no name is near."""
    # A first name or a surname alone is too unlike the full name for a spelling match.
    holding = [player for player in players if folded(name) in folded(player)][:_NAMES_SHOWN]
    if holding:
        return f" Did you mean {' or '.join(map(quoted, holding))}?"
    return did_you_mean(tidy(name), players)
