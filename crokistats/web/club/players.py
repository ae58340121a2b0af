"""Whom a question means: a rate such as `55%`, a member's name, or a link's `name~notation`.

Even a member goes by their notation, so that their link gives exactly their own answer. Working it
out may take a fit, so it is cached beside a digest of all that it rests on.
"""

import contextlib
from pathlib import Path

import crokistats
from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.players.player import Player
from crokistats.storage import read_file, write_atomically
from crokistats.web.club.folder import Folder, digest
from crokistats.web.club.members import PERCENTAGE, file_stem, member_named, profile_path
from crokistats.web.club.sheets import digest_of, practice_sheets
from crokistats.web.links import player_in, player_notation

_LINK_MARK = "~"


def player_named(folder: Folder, text: str, board: Board | None = None) -> Player:
    """Return whom a page means, on a board. By default that is the folder's."""
    board = board or folder.board()
    return player_in(notation_for(folder, text, board), board)


def for_a_link(folder: Folder, text: str, board: Board) -> str:
    """Return the text that means the same player on this board, in any folder."""
    if PERCENTAGE.fullmatch(text) or _is_from_a_link(folder, text):
        return text
    return f"{member_named(folder, text).name}{_LINK_MARK}{notation_for(folder, text, board)}"


def notation_for(folder: Folder, text: str, board: Board) -> str:
    """Return the `player_notation` of whom a page means, on a board."""
    if PERCENTAGE.fullmatch(text):
        return f"r{int(text[:-1]) / 100}"
    if _is_from_a_link(folder, text):
        return text.rpartition(_LINK_MARK)[-1]
    notation = _members_notation(folder, text)
    own_board = folder.board()
    if board == own_board:
        return notation
    return player_notation(player_in(notation, own_board), board)


def _is_from_a_link(folder: Folder, text: str) -> bool:
    """Return whether text has a notation. A member's own name may have the mark too."""
    return _LINK_MARK in text and not profile_path(folder, text).exists()


def _members_notation(folder: Folder, name: str) -> str:
    evidence = _evidence_digest(folder, name)
    path = _cache_path(folder, name)
    with contextlib.suppress(InputError):
        cached_for, _, notation = read_file(path).data.decode(errors="replace").partition(" ")
        if cached_for == evidence:
            player_in(notation, folder.board())  # A damaged cache is made again.
            return notation

    # This loads the readers and the fit, which a first look should not wait for.
    from crokistats.web.club.skills import skill_of

    notation = player_notation(skill_of(folder, name).pupil.player, folder.board())
    # A full disk must not stop advice.
    with contextlib.suppress(InputError, OSError):
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, f"{evidence} {notation}".encode())
    return notation


def _cache_path(folder: Folder, name: str) -> Path:
    return folder.root / "cache" / f"{file_stem(name)}.txt"


def _evidence_digest(folder: Folder, name: str) -> str:
    """Return what stands for all that a member's skill rests on."""
    member = member_named(folder, name)
    filmed = read_file(profile_path(folder, name)).data if member.film else b""
    sheets, _ = practice_sheets(folder, name)
    parts = crokistats.__version__, folder.board(), member, filmed, [*map(digest_of, sheets)]
    return digest(repr(parts).encode())
