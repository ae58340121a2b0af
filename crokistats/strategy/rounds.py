"""Batches of rounds between two sides: filling in their records, and playing them."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crokistats.engine.kernel import SPEED
from crokistats.engine.layout import Floats, Ints, dtype_of
from crokistats.game.position import Position
from crokistats.game.round_state import RoundState
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.strategy.seating import Seating, clockwise_from
from crokistats.strategy.self_play.playout import AFTER, MEANT, Instructor, Round, play_out
from crokistats.strategy.skills import lapse_rates_of
from crokistats.strategy.strategies import Instruction, OwnStrategy, instruct, next_state

Rounds = NDArray[np.void]  # an array of `Round` records


def play_seated_rounds(
    seating: Seating,
    starters: ArrayLike,
    keys: Sequence[int],
    logged: int = 0,
    what: str = "Playing rounds",
) -> tuple[Rounds, Floats]:
    """Play a whole round for each starting seat and key, and return the records and their log.

    In each record, side 0 is the one that started. `logged` is how many columns of the log to keep,
    and `what` names the work in reports of progress.
    """
    rounds = new_rounds(seating, starters, keys)
    instructor = instructor_for(seating, rounds, starters)
    hands = seating.hands(starters)
    log = play_out(rounds, hands, seating.setting, logged, what, instructor=instructor)
    return rounds, log


def play_on(
    seating: Seating,
    state: RoundState,
    shot: Shot | None,
    keys: Sequence[int],
    logged: int = 0,
    stops_early: int = 0,
    notes: Any = None,
) -> tuple[Rounds, Floats]:
    """Play a round on from a state for each key, and return the records and their log.

    Seat 0 is to shoot, and intends `shot` unless that is None. `logged` is how many columns of the
    log to keep, `stops_early` is how many of the last shots to leave unplayed, and `notes` are
    `TurnNotes` to fill in.
    """
    rounds = _rounds_from(seating, state, keys, stops_early)
    if shot:
        rounds["next_shot"] = astuple(shot)
    starters = np.zeros(len(rounds), int)
    instructor = instructor_for(seating, rounds, starters)
    hands = seating.hands(starters)
    log = play_out(rounds, hands, seating.setting, logged, notes=notes, instructor=instructor)
    return rounds, log


def instructor_for(seating: Seating, rounds: Rounds, starters: ArrayLike) -> Instructor | None:
    """Return what asks each side's own strategy how to play, or None if both have styles."""
    if not any(isinstance(strategy, OwnStrategy) for strategy in seating.styles):
        return None
    setting = seating.setting
    first_seats = np.asarray(starters)

    def instruction_for(record: Any, seat: int) -> Instruction | None:
        strategy = seating.styles[seat % 2]
        if isinstance(strategy, OwnStrategy) and not record["next_shot"][SPEED]:
            return strategy.instruction_for(next_state(record, setting), setting)
        return None

    def instructor(batch: slice, turn: int) -> Any:
        seats = (first_seats[batch] + turn).tolist()
        return instruct(rounds[batch], list(map(instruction_for, rounds[batch], seats)))

    return instructor


def chosen_shots(
    seating: Seating, state: RoundState, instructions: Sequence[Instruction], keys: Sequence[int]
) -> list[Shot]:
    """Return the shot that seat 0 would intend in self-play, for each instruction and key.

    The list is empty if discs block the whole shooting line.
    """
    rounds = _rounds_from(seating, state, keys, stops_early=sum(state.discs_left) - 1)
    goals = instruct(rounds, instructions)
    hands = seating.hands(np.zeros(len(rounds), int))
    log = play_out(rounds, hands, seating.setting, AFTER, instructor=lambda batch, turn: goals)
    return [Shot(*intended) for intended in log[:, 0, MEANT:] if intended.any()]


def round_key(setting: Setting, number: int, game: int | None = None) -> int:
    """Return the key of one round's random draws.

    Each round has its own, so that it can be played again alone.
    """
    return setting.key("round", number, "alone" if game is None else game)


def new_rounds(seating: Seating, starters: ArrayLike, keys: Sequence[int]) -> Rounds:
    """Return an unplayed record on an empty board for each starting seat and key."""
    seats = clockwise_from(starters)
    sides = seats[:, :2] % 2
    style_codes = np.array([style.code for style in seating.styles])
    rounds = np.zeros(len(keys), dtype_of(Round))
    rounds["key"] = np.array(keys, np.uint64)
    rounds["shots_left"] = 2 * seating.setting.rules.side_discs
    rounds["skills"] = seating.skills[seats]
    rounds["styles"] = style_codes[sides]
    rounds["lapse_rates"] = lapse_rates_of(seating.open_twenty_rates)[seats]
    rounds["keeps_bias"] = not seating.allow_for_bias
    rounds["is_hasty"] = seating.is_hasty
    return rounds


def set_out(rounds: Any, position: Position, twenties: tuple[int, int], shots_left: int) -> None:
    """Make one `Round` record, or an array of them, start from the middle of a round."""
    count = len(position.discs)
    x, y = np.reshape(position.discs, (count, 2)).T
    rounds["disc_count"] = count
    rounds["twenties"] = twenties
    rounds["shots_left"] = shots_left
    rounds["mine"][..., : len(position.mine)] = True
    rounds["x"][..., :count] = x
    rounds["y"][..., :count] = y


def awards(rounds: Rounds, rules: Rules) -> Ints:
    """Return the points that each played round gives, as rows of (starter's, hammer's)."""
    return np.array([rules.award(*totals) for totals in rounds["totals"].tolist()])


def round_columns(rounds: Rounds, rules: Rules) -> dict[str, Ints]:
    """Return each side's total, 20s and points in played rounds, as the columns of a table."""
    points = awards(rounds, rules)
    return {
        "first_total": rounds["totals"][:, 0],
        "hammer_total": rounds["totals"][:, 1],
        "first_twenties": rounds["twenties"][:, 0],
        "hammer_twenties": rounds["twenties"][:, 1],
        "first_points": points[:, 0],
        "hammer_points": points[:, 1],
    }


def _rounds_from(
    seating: Seating, state: RoundState, keys: Sequence[int], stops_early: int
) -> Rounds:
    """Return an unplayed record for each key, which starts from a state with seat 0 to shoot."""
    rounds = new_rounds(seating, np.zeros(len(keys), int), keys)
    set_out(rounds, state.position, state.twenties, sum(state.discs_left))
    rounds["stops_early"] = stops_early
    return rounds
