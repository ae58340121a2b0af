"""A film's shots as a record of shots, from one player's seat."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from crokistats.camera.film.shots import SEATS, FilmedShot
from crokistats.game.position import Position
from crokistats.game.recorded_round import DOUBLES, RECORD_COLUMNS, SINGLES, Seat
from crokistats.game.rules import Rules
from crokistats.game.shot import SHOT_COLUMNS

_SAME_DISC = 8.0  # mm apart, in two positions


def record_of(shots: Sequence[FilmedShot], my_side: int, rules: Rules) -> pd.DataFrame:
    """Return the table of `read_shots`. A shot leaves what the next one finds, since players apply the rules."""
    is_doubles = _is_doubles(shots)
    seats, whole = _seats(shots, my_side, is_doubles), 2 * replace(rules, doubles=is_doubles).side_discs
    rows, number, played, twenties = [], 1, 0, (0, 0)
    for following, (shot, seat) in enumerate(zip(shots, seats, strict=True), start=1):
        mine, theirs = seat.swapped(shot.twenties)
        left, played, twenties = seat.my_view(shot.after), played + 1, (twenties[0] + mine, twenties[1] + theirs)
        is_over = played == whole or following == len(shots)
        if not is_over:
            found = seats[following].my_view(shots[following].before)
            is_over = _is_another_round(left, found, seats[following] == seat)
            left = left if is_over else found
        stroke = round(shot.place, 2), round(shot.aim, 2), round(shot.speed, 3)
        rows.append((number, seat.name, *twenties, str(left), *stroke))
        if is_over:
            number, played, twenties = number + 1, 0, (0, 0)
    table = pd.DataFrame(rows, columns=["round", *RECORD_COLUMNS, *SHOT_COLUMNS])
    table.loc[table[SHOT_COLUMNS].isna().any(axis=1), SHOT_COLUMNS] = math.nan  # a record has all three or none
    return table


def _is_doubles(shots: Sequence[FilmedShot]) -> bool:
    """Return whether most shots come from the seat to the left of the last one's."""
    steps = [(SEATS.index(after.seat) - SEATS.index(before.seat)) % 4 for before, after in itertools.pairwise(shots)]
    return 2 * steps.count(1) > len(steps)


def _seats(shots: Sequence[FilmedShot], my_side: int, is_doubles: bool) -> list[Seat]:
    """Return each shot's seat as I name it. Of two partners, I am the one at the bottom or the left of the picture."""
    if not is_doubles:
        return [SINGLES[shot.side != my_side] for shot in shots]
    mine = (SEATS.index(shots[0].seat) + (shots[0].side != my_side)) % 2
    return [DOUBLES[(SEATS.index(shot.seat) - mine) % 4] for shot in shots]


def _is_another_round(left: Position, found: Position, is_same_shooter: bool) -> bool:
    """Return whether the board was cleared between two shots, or has discs from nowhere, as after a cut."""
    if not found.discs:
        return is_same_shooter or len(left.discs) > 1
    return sum(all(math.dist(disc, old) > _SAME_DISC for old in left.discs) for disc in found.discs) > 1
