"""The engine as Python sees it: a position on a board, ready to have shots tried on it."""

import dataclasses
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.engine import kernel
from crokistats.engine.draws import draw_slips
from crokistats.engine.layout import ARC_GROUPS, DITCHED, RESTING, SHOOTER, Floats, Hand, World, blank
from crokistats.engine.referee.exposure import exposure_of
from crokistats.engine.setups import setup_for
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError
from crokistats.game.board import Board, as_board
from crokistats.game.position import Position, as_position, check_count
from crokistats.game.rules import Rules, as_rules
from crokistats.game.shot import Shot, as_place

CHUNK = 1 << 15  # attempts in one job: a few milliseconds, and its slips stay in the cache
NO_SLIP = np.array([[0.0, 0.0, 1.0]])


class Attempts(NamedTuple):
    """One entry per attempt; `details` has one row for each of the first so many of `kernel.DETAILS`."""

    bits: NDArray[np.int32]
    points: NDArray[Any]
    details: Floats

    @classmethod
    def empty(cls, count: int, details: int) -> "Attempts":
        return cls(np.empty(count, np.int32), np.empty(count, np.int64), np.empty((details, count)))


def hand_of(player: Any = None) -> Hand:
    """The record of a `Player`; without one, a hand that never errs."""
    hand: Hand = blank(Hand)
    for field in dataclasses.fields(player) if player else ():
        setattr(hand, field.name, getattr(player, field.name))
    return hand


def slips_of(hand: Hand, key: np.uint64, count: int, *, first: int = 0, quasi: bool = False) -> Floats:
    slips = np.empty((count, 3))
    draw_slips(hand, key, first, quasi, slips)
    return slips


class Scene:
    """A checked position, board and rule set. Any thread may use it."""

    def __init__(self, position: Position | str, board: Board, rules: Rules | str, *, hides: bool = True) -> None:
        """Without `hides`, no shot earns that tag, which saves time."""
        self.board, self.rules = as_board(board), as_rules(rules)
        self.position = as_position(position, board)
        check_count(self.position)
        self._hide_groups = ARC_GROUPS if hides else 0
        self.setup = setup_for(board, self.rules, self.rules.opposing_seats[0], hides)
        # The kernel gets the discs sorted, so that even its rounding is the same whatever their order.
        discs = self.position.discs
        self.order = sorted(range(len(discs)), key=discs.__getitem__)
        self._own = threading.local()

    @property
    def world(self) -> World:
        """This thread's table. Its slot `1 + k` holds disc `order[k]` of the position."""
        if not hasattr(self._own, "world"):
            world: World = blank(World)
            world.count, world.has_theirs = 1 + len(self.order), bool(self.position.theirs)
            world.mine[SHOOTER], world.place = True, np.nan
            for slot, disc in enumerate(self.order, start=1):
                world.mine[slot] = disc < len(self.position.mine)
                world.home_x[slot], world.home_y[slot] = self.position.discs[disc]
            self._own.world = world
        own: World = self._own.world
        return own

    def is_clear(self, place: float) -> bool:
        return kernel.is_clear(self.setup, self.world, place)

    def playable(self, place: object) -> float:
        """The caller's place, if a shot can start there."""
        degrees = as_place(place, self.rules)
        if not self.is_clear(degrees):
            raise InputError(f"A disc blocks the shooting line at place {degrees:g}. Shoot from another place.")
        return degrees

    def try_shots(
        self, hand: Hand, shots: Floats, slips: Floats, *, paired: bool = False, rough: bool = False
    ) -> Attempts:
        """On this thread, try each row of `shots` with every slip, or if `paired` with its own.

        A `rough` try judges close hides in haste: for choosing a shot, and never for a rate that is reported.
        """
        groups = min(self._hide_groups, 2) if rough else self._hide_groups
        return self._try(hand, np.ascontiguousarray(shots, float), slips, paired, groups)

    def _try(self, hand: Hand, shots: Floats, slips: Floats, paired: bool, groups: int) -> Attempts:
        attempts = Attempts.empty(len(shots) * (1 if paired else len(slips)), 0)
        kernel.play_batch(self.setup, self.world, hand, shots, slips, paired, groups, *attempts)
        return attempts

    def repeat(self, hand: Hand, shot: Shot, key: np.uint64, count: int, *, details: int = 0) -> Attempts:
        """Try one shot `count` times with independent slips, on all threads."""
        attempts = Attempts.empty(count, details)
        shots = np.array([[self.playable(shot.place), shot.aim, shot.speed]])

        def fill(first: int) -> None:
            part = slice(first, min(first + CHUNK, count))
            slips = slips_of(hand, key, part.stop - first, first=first)
            out = attempts.bits[part], attempts.points[part], attempts.details[:, part]
            kernel.play_batch(self.setup, self.world, hand, shots, slips, False, self._hide_groups, *out)

        run_jobs(fill, range(0, count, CHUNK), "Shooting")
        return attempts

    def exposures(self, seat: str) -> list[float]:
        """Of each disc of the position, mine first, to the player in that seat."""
        setup, world = setup_for(self.board, self.rules, seat, False), self.world
        world.x[:], world.y[:], world.kept[:] = world.home_x, world.home_y, RESTING
        world.kept[SHOOTER] = DITCHED
        return [exposure_of(setup, world, 1 + self.order.index(disc)) for disc in range(len(self.order))]
