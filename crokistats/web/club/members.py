"""The club's players.

A member's file holds what they have told the club: their name, their guess and any stroke from
film. It is also a profile, which any command takes as a player.
"""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from crokistats import storage
from crokistats.errors import InputError, quoted
from crokistats.players.player import Player
from crokistats.players.profile import load_profile
from crokistats.players.rates import DEFAULT_LEVEL, LEVELS
from crokistats.records.names import identity
from crokistats.web.club.folder import Folder, UnreadableClubFile, digest, files_in
from crokistats.web.fields import Fields

MOST_MEMBERS = 500
LONGEST_NAME = 40
PERCENTAGE = re.compile(r"[0-9]{1,2}%")  # how a page names a typical player, who is no member
_VERSION = 2  # of a profile's entry `member`


@dataclass(frozen=True)
class Member:
    """A player of the club.

    Attributes:
        rate: Their own guess at their share of open 20s. Version 1 did not keep it beside a fit.
        film: If their profile is a stroke from film, its rate in words.
    """

    name: str
    rate: float | None
    film: str = ""

    @property
    def entry(self) -> dict[str, object]:
        """The member as their profile keeps them."""
        return {"version": _VERSION, **asdict(self)}


def file_stem(name: str) -> str:
    """Return what stands for a player in the names of files. Spellings of one name share it."""
    return digest("/".join(identity(name)).encode(errors="replace"))


def profile_path(folder: Folder, name: str) -> Path:
    return folder.players / f"{file_stem(name)}.json"


def members_in(folder: Folder) -> tuple[list[Member], list[UnreadableClubFile]]:
    """Return the members in the order of their names, and the files that cannot be read."""
    members = []
    unreadable = []
    for path in files_in(folder.players):
        try:
            members.append(member_in(path))
        except InputError as error:
            unreadable.append(UnreadableClubFile.of(path, error))
    members.sort(key=lambda member: member.name.casefold())
    return members, unreadable


def member_named(folder: Folder, name: str) -> Member:
    path = profile_path(folder, name)
    if not path.exists():
        raise InputError(
            f"There is no player {quoted(name)}. Choose one from the list, or add them."
        )
    return member_in(path)


def member_in(source: Path | storage.File) -> Member:
    stored = storage.read(source, "player")
    entry = stored.document.get("member")
    if entry is None:
        raise InputError("It is a profile, but not a member's. Add the player on the page.")
    fields = Fields(entry)
    if not fields.has("version"):
        return _member_of_version_1(fields)
    storage.check_not_newer(stored.path, entry["version"], _VERSION)
    rate = fields.number("rate", 0, 1) if fields.has("rate") else None
    return Member(fields.text("name"), rate, fields.text("film"))


def _member_of_version_1(fields: Fields) -> Member:
    """Return a member whose one `rate` was a guess or a fit, as their `basis` says."""
    basis = fields.word("basis", ("guess", "tallies", "film"))
    return Member(
        name=fields.text("name"),
        rate=fields.number("rate", 0, 1) if basis == "guess" else None,
        film=fields.text("words") if basis == "film" else "",
    )


def add_member(folder: Folder, name: str, rate: float | None) -> Member:
    """Return a new member, who is a typical player of this rate, or else as a guest is.

    A request that is sent twice adds them once.
    """
    path = profile_path(folder, name)
    if path.exists():
        known = member_in(path)
        is_fitted = load_profile(path).rate is not None
        if known.rate == rate and not is_fitted:
            return known
        raise InputError(
            f"There is a player {quoted(known.name)} already. "
            "Choose them from the list, or add a surname."
        )
    check_has_room(folder)
    member = Member(name, rate)
    typical = Player.from_open_twenty(rate or LEVELS[DEFAULT_LEVEL], board=folder.board())
    save_member(folder, member, typical)
    return member


def check_has_room(folder: Folder) -> None:
    if len(files_in(folder.players)) >= MOST_MEMBERS:
        raise InputError(
            f"There are {MOST_MEMBERS} players, which is the limit. Move some out of 'players'."
        )


def save_member(folder: Folder, member: Member, player: Player) -> None:
    """Write a member's file, with this player as its profile."""
    storage.save(player, "player", profile_path(folder, member.name), member=member.entry)


def drop_film(folder: Folder, name: str) -> None:
    """Stop going by a member's stroke from film, if they have one, and set it aside."""
    member = member_named(folder, name)
    if member.film:
        path = profile_path(folder, name)
        folder.set_aside(path)
        save_member(folder, replace(member, film=""), Player.load(path))


def guesses_of(folder: Folder, names: Iterable[str]) -> dict[str, float]:
    """Return the guess of each of these who is a member and made one, for a sheet to carry."""
    guesses = {}
    for name in names:
        with contextlib.suppress(InputError):
            if rate := member_named(folder, name).rate:
                guesses[name] = rate
    return guesses
