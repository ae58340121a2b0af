"""The engine as Python sees it: a position on a board, ready to have shots tried on it."""

import dataclasses
import functools
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.engine import kernel
from crokistats.engine.draws import fill_errors
from crokistats.engine.ends import Ends
from crokistats.engine.layout import ARC_GROUPS, SHOOTER, Floats, Hand, Ints, World, blank
from crokistats.engine.referee.exposure import exposure_of
from crokistats.engine.setups import setup_for
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError
from crokistats.game.position import Position, as_position, check_count
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot, as_place

# A job has so many attempts. It takes a few milliseconds, and its errors stay in the cache.
CHUNK = 1 << 15
NO_ERROR = np.array([[0.0, 0.0, 1.0]])
PAIRED = np.empty(0, np.int64)  # As an order of the errors, this gives each shot its own.
_FEW_ERRORS = 256  # So few are not worth sorting.
_ROUGH_HIDE_GROUPS = 2  # the groups of places from which a rough try judges a hide
_NOT_VALUED = np.empty(0)


class Attempts(NamedTuple):
    """The outcomes of some tries, with one entry or column for each.

    Attributes:
        bits: The try's tags, as the sum of each `Tag.bit`.
        points: The change in my total less theirs.
        details: A row for each of the first so many of `kernel.DETAILS`.
        values: What the round is then worth. Only a `ValuedScene` gives these.
        outcome_probabilities: A row for each of `OUTCOME_FIELDS`, likewise.
        ends: Where every disc is afterwards, if the scene keeps that.
    """

    bits: NDArray[np.int32]
    points: NDArray[np.int64]
    details: Floats
    values: Floats = _NOT_VALUED
    outcome_probabilities: Floats = _NOT_VALUED
    ends: Ends | None = None


@functools.lru_cache(maxsize=256)
def hand_of(player: Any = None) -> Hand:
    """Return a `Player` as the record that compiled code reads, or else a hand that never errs.

    The record is cached, so it must not be changed.
    """
    hand: Hand = blank(Hand)
    if player is not None:
        for field in dataclasses.fields(player):
            setattr(hand, field.name, getattr(player, field.name))
    return hand


def execution_errors(
    hand: Hand, key: int, count: int, *, first: int = 0, side: int = 1, quasi: bool = False
) -> Floats:
    """Return a row of errors for each of `count` attempts, from number `first` on.

    A row has the errors of place and aim in degrees, and a factor for the speed. A `side` of -1
    mirrors them. `quasi` draws are quasi-Monte Carlo, which are good for choosing a shot, but give
    no interval.
    """
    errors = np.empty((count, 3))
    fill_errors(hand, np.uint64(key), first, quasi, errors)
    if side < 0:
        errors[:, :2] *= -1
    return errors


class Scene:
    """A checked position and setting, on which shots can be tried. Any thread may use it."""

    def __init__(
        self, position: Position | str, setting: Setting, *, hides: bool = True, ends: bool = False
    ) -> None:
        """Check the position and prepare the board.

        Without `hides`, no shot earns the `hide` tag, and without `ends`, attempts have none. Each
        saves time.
        """
        self.setting = setting
        self.board = setting.board
        self.rules = setting.rules
        self.position = as_position(position, self.board)
        check_count(self.position)
        self._hide_groups = ARC_GROUPS if hides else 0
        self.setup = setup_for(self.board, self.rules, self.rules.opposing_seats[0], hides)
        # The kernel gets the discs sorted, so that even its rounding is the same whatever their
        # order.
        discs = self.position.discs
        self.order = sorted(range(len(discs)), key=discs.__getitem__)
        self._this_thread = threading.local()
        self._keeps_ends = ends

    def sample(
        self,
        player: Any,
        shots: Shot | Floats,
        n: int,
        key: int,
        *,
        first: int = 0,
        side: int = 1,
        quasi: bool = False,
    ) -> Attempts:
        """Return `n` attempts by a `Player` at a shot, or at each row of shots on the same draws.

        `key` names the stream of draws, and the keywords are those of `execution_errors`. It runs
        on the calling thread.
        """
        hand = hand_of(player)
        errors = execution_errors(hand, key, n, first=first, side=side, quasi=quasi)
        return self.try_shots(hand, _as_rows(shots), errors)

    def play_exactly(self, shots: Shot | Floats, *, details: int = 0) -> Attempts:
        """Return one attempt without error at a shot, or at each row of shots.

        `details` is how many of `kernel.DETAILS` to keep.
        """
        rows = np.ascontiguousarray(_as_rows(shots), float)
        if not details:
            return self.try_shots(hand_of(), rows, NO_ERROR)
        attempts = self._unfilled(len(rows), details)
        self._fill(attempts, hand_of(), rows, NO_ERROR, self._order_of(NO_ERROR), self._hide_groups)
        return attempts

    @property
    def world(self) -> World:
        """This thread's `World`, made on first use.

        Its slot `1 + k` holds disc `order[k]` of the position.
        """
        if not hasattr(self._this_thread, "world"):
            self._this_thread.world = self._new_world()
        world: World = self._this_thread.world
        return world

    def _new_world(self) -> World:
        """Return a `World` that has the position's discs, and no shooter set down yet."""
        world: World = blank(World)
        world.count = 1 + len(self.order)
        world.has_theirs = bool(self.position.theirs)
        world.mine[SHOOTER] = True
        world.place = np.nan
        world.moved = (1 << world.count) - 1
        for slot, disc in enumerate(self.order, start=1):
            world.mine[slot] = disc < len(self.position.mine)
            world.home_x[slot], world.home_y[slot] = self.position.discs[disc]
        return world

    def is_clear(self, place: float) -> bool:
        """Return whether a disc fits on the shooting line at `place` degrees."""
        return kernel.is_clear(self.setup, self.world, place)

    def playable(self, place: object) -> float:
        """Return the caller's place in degrees, or raise InputError if no shot can start there."""
        degrees = as_place(place, self.rules)
        if not self.is_clear(degrees):
            raise InputError(
                f"A disc blocks the shooting line at place {degrees:g}. Shoot from another place."
            )
        return degrees

    def try_shots(
        self,
        hand: Hand,
        shots: Floats,
        errors: Floats,
        *,
        paired: bool = False,
        rough: bool = False,
    ) -> Attempts:
        """Return an attempt at each row of `shots` with every row of `errors`, on this thread.

        If they are `paired`, each shot has only its own row. A `rough` try traces fewer sightlines
        to judge a close hide. It is for choosing a shot, and never for a rate that is reported.
        """
        groups = min(self._hide_groups, _ROUGH_HIDE_GROUPS) if rough else self._hide_groups
        order = PAIRED if paired else self._order_of(errors)
        if not len(order) and len(errors) < len(shots):  # Compiled code would read past their end.
            raise ValueError(f"{len(errors)} errors are too few for {len(shots)} shots.")
        return self._try(hand, np.ascontiguousarray(shots, float), errors, order, groups)

    def _order_of(self, errors: Floats) -> Ints:
        """Return the quickest order in which to play some errors.

        Among discs that is roughly by aim: a shot then runs much like the last, so the processor
        predicts its branches.
        """
        if len(errors) <= _FEW_ERRORS or not self.order:
            return np.arange(len(errors))
        # NumPy's stable sort of 16-bit integers is a radix sort, which is much the quickest.
        coarse_aims = (errors[:, kernel.AIM] * 32).astype(np.int16)
        return np.argsort(coarse_aims, kind="stable")

    def _try(self, hand: Hand, shots: Floats, errors: Floats, order: Ints, groups: int) -> Attempts:
        """Return the attempts of `try_shots`, judging hides from so many `groups` of places."""
        attempts = self._unfilled(len(shots) * max(len(order), 1))
        self._fill(attempts, hand, shots, errors, order, groups)
        return attempts

    def _fill(
        self, out: Attempts, hand: Hand, shots: Floats, errors: Floats, order: Ints, groups: int
    ) -> None:
        """Have the kernel play some attempts into the arrays of `out`."""
        arrays = out.bits, out.points, out.details
        kernel.play_batch(self.setup, self.world, hand, shots, errors, order, groups, *arrays)

    def _unfilled(self, count: int, details: int = 0) -> Attempts:
        """Return arrays for `count` attempts, with so many rows of details, or all for `ends`."""
        bits = np.empty(count, np.int32)
        points = np.empty(count, np.int64)
        if not self._keeps_ends:
            return Attempts(bits, points, np.empty((details, count)))
        rows = np.empty((len(kernel.DETAILS) + 2 * len(self.order), count))
        ends = Ends(rows, self.order, len(self.position.mine), self.setting)
        return Attempts(bits, points, rows, ends=ends)

    def repeat(self, player: Any, shot: Shot, n: int, key: int, *, details: int = 0) -> Attempts:
        """Return the attempts of `sample`, played on all threads, with so many `details`."""
        hand = hand_of(player)
        attempts = self._unfilled(n, details)
        shots = np.array([[self.playable(shot.place), shot.aim, shot.speed]])

        def fill(first: int) -> None:
            part = slice(first, min(first + CHUNK, n))
            errors = execution_errors(hand, key, part.stop - first, first=first)
            out = Attempts(attempts.bits[part], attempts.points[part], attempts.details[:, part])
            self._fill(out, hand, shots, errors, self._order_of(errors), self._hide_groups)

        run_jobs(fill, range(0, n, CHUNK), "Shooting")
        return attempts

    def exposures(self, seat: str) -> list[float]:
        """Return each disc's exposure, mine first, to the player in a seat such as "12:00"."""
        setup = setup_for(self.board, self.rules, seat, False)
        world = self.world
        world.x[:] = world.rough_x[:] = world.home_x
        world.y[:] = world.rough_y[:] = world.home_y
        every_disc = (1 << world.count) - 1
        world.staying = every_disc & ~(1 << SHOOTER)
        slots = [1 + self.order.index(disc) for disc in range(len(self.order))]
        return [exposure_of(setup, world, slot) for slot in slots]


def _as_rows(shots: Shot | Floats) -> Floats:
    """Return a `Shot` as an array with one row of place, aim and speed.

    An array is returned as it is.
    """
    return np.array([[shots.place, shots.aim, shots.speed]]) if isinstance(shots, Shot) else shots
