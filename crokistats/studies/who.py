"""A player given as text: a level, an open-20 rate or a saved profile."""

import re
from pathlib import Path
from typing import NamedTuple

from crokistats.errors import InputError, did_you_mean, quoted
from crokistats.players.player import LEVELS, as_open_twenty_rate
from crokistats.players.profile import Profile, load_profile

_RATE = re.compile(r"([+-]?(?:[0-9]{0,20}[.,]?[0-9]{1,20}|nan|inf))\s*(%?)", re.IGNORECASE)


class TypedPlayer(NamedTuple):
    name: str
    words: str
    skill: float | Profile  # an open-20 rate, or a saved player


def typed_player(text: str, option: str, folder: Path = Path()) -> TypedPlayer | None:
    """None if `text` names a file of another kind, such as a sheet. `option` is what a message calls the text."""
    text = text.strip()
    if (level := text.lower()) in LEVELS:
        article = "an" if level[0] in "aeiou" else "a"
        return TypedPlayer(level, f"{article} {level} player ({LEVELS[level]:.0%} of open 20s)", LEVELS[level])
    if match := _RATE.fullmatch(text):
        value = float(match[1].replace(",", "."))
        rate = as_open_twenty_rate(value / 100 if match[2] or value >= 2 else value)
        return TypedPlayer(f"{100 * rate:g}%", f"a player who makes {100 * rate:g}% of open 20s", rate)
    path = folder / text
    try:
        is_profile = _is_profile(path)
    except (FileNotFoundError, ValueError):
        if re.search(r"[./\\]", text):
            raise InputError(f"The file {path} does not exist. Check its name and folder.") from None
        raise InputError(
            f"{option} {quoted(text)} is not a level, a rate or a file.{did_you_mean(text, LEVELS)} "
            f"Give {', '.join(LEVELS)}, a rate such as 64%, or a file."
        ) from None
    return TypedPlayer(path.stem, f"the player saved in {path.name}", load_profile(path)) if is_profile else None


def _is_profile(path: Path) -> bool:
    """Told by content, whatever the file is called."""
    try:
        with path.open("rb") as file:
            is_json = file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")
    except FileNotFoundError:
        raise
    except OSError:
        return False  # the sheet's reader says what is wrong
    if not is_json:
        return False
    from crokistats.records.matches.reader import holds_matches

    return not holds_matches(path)
