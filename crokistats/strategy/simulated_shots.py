"""Rounds of self-play as rows of the table of shots."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from crokistats.engine.layout import Floats, Ints, dtype_of
from crokistats.engine.scene import Attempts
from crokistats.game import notation
from crokistats.game.clock import seen_from
from crokistats.game.recorded_round import seats_of, shot_as_a_plan
from crokistats.game.round_state import RoundState
from crokistats.game.rules import Rules
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.reporting import reporter, silenced
from crokistats.strategy.advising.plans import plans_for, plans_of
from crokistats.strategy.played_out import chance_of, probabilities_of
from crokistats.strategy.rounds import play_on, round_key
from crokistats.strategy.seating import Seating
from crokistats.strategy.self_play.notes import TurnNotes
from crokistats.strategy.self_play.playout import AFTER, EXPECTED, MEANT, SEATS
from crokistats.strategy.shot_table import ShotRows
from crokistats.strategy.state_chance import chance_in

_ROUNDS_IN_A_BATCH = 512  # whose notes take some 6 MB
_NO_PLAN = -1


def shot_batches(
    seating: Seating, state: RoundState, shot: Shot | None, numbers: Sequence[int]
) -> Iterator[ShotRows]:
    """Play the rounds with these numbers on from a state, and yield their shots a batch at a time.

    They are the rounds of `play_rounds`. Seat 0 is to shoot, and is `me`.
    """
    first_chance = chance_in(seating, state)
    report = reporter("Playing rounds", len(numbers))
    for first in range(0, len(numbers), _ROUNDS_IN_A_BATCH):
        report(first)
        batch = numbers[first : first + _ROUNDS_IN_A_BATCH]
        with silenced():
            rows = _played(seating, state, shot, batch, first_chance)
        yield rows
    report(len(numbers))


def _played(
    seating: Seating,
    state: RoundState,
    shot: Shot | None,
    numbers: Sequence[int],
    first_chance: float,
) -> ShotRows:
    """Play some rounds, and return their shots. Until then, arrays are by round and turn."""
    rules = seating.setting.rules
    turns = np.arange(sum(state.discs_left))
    notes = np.zeros((len(numbers), len(turns)), dtype_of(TurnNotes))
    for field in ("target_x", "target_y", "end_x", "end_y"):
        notes[field] = np.nan
    keys = [round_key(seating.setting, number) for number in numbers]
    rounds, log = play_on(seating, state, shot, keys, EXPECTED, notes=notes)
    # A turn is passed if discs block the whole line.
    was_shot = np.asarray(log[..., :MEANT].any(axis=-1))

    is_mine = turns % 2 == 0
    sign = np.where(is_mine, 1, -1)
    made = np.where(is_mine[:, None], notes["twenties"], notes["twenties"][..., ::-1])
    twenties = state.twenties + made.cumsum(axis=1)
    twenties_before = twenties - made
    gains = sign * notes["points"]
    my_total, their_total = state.score
    my_leads_before = my_total - their_total + gains.cumsum(axis=1) - gains

    is_disc = np.arange(notes["x"].shape[-1]) < notes["disc_count"][..., None]
    next_own = (is_disc & (notes["mine"] > 0)).sum(axis=-1)
    n_mine = _as_it_was_before(next_own, len(state.position.mine))
    n_theirs = _as_it_was_before(notes["disc_count"] - next_own, len(state.position.theirs))

    after = chance_of(np.moveaxis(log[..., AFTER:EXPECTED], -1, 0))
    result = chance_of(probabilities_of(sign * -np.diff(rounds["totals"])).T).T
    for row, turn in np.argwhere(~was_shot):
        after[row, turn] = 1 - after[row, turn - 1] if turn else first_chance
    after[:, -1] = result[:, -1]

    def flat(by_turn: Any, *columns: int) -> Any:
        return np.broadcast_to(by_turn, (*notes.shape, *columns)).reshape(-1, *columns).copy()

    meant = flat(log[..., MEANT:AFTER], 3).tolist()
    positions = np.array(_positions(notes, rules), object).reshape(notes.shape)
    return ShotRows(
        round=flat(np.array(numbers)[:, None]),
        shot=flat(2 * rules.side_discs - len(turns) + 1 + turns),
        seat=flat(turns % rules.seat_count),
        twenties_lead=flat(sign * (twenties_before[..., 0] - twenties_before[..., 1])),
        points_lead=flat(sign * my_leads_before),
        n_mine=flat(n_mine),
        n_theirs=flat(n_theirs),
        target=np.column_stack([flat(notes["target_x"]), flat(notes["target_y"])]),
        plan=[shot_as_a_plan(*shot) if any(shot) else None for shot in meant],
        plan_kind=flat(np.where(was_shot, _plan_kinds(seating, notes, n_theirs), _NO_PLAN)),
        played=flat(np.where(was_shot[..., None], log[..., :MEANT], np.nan), 3),
        tags={tag: flat(notes["tags"] & tag.bit != 0) for tag in Tag},
        points=flat(notes["points"]),
        end=np.column_stack([flat(notes["end_x"]), flat(notes["end_y"])]),
        before=flat(_as_it_was_before(1 - after, first_chance)),
        after=flat(after),
        result=flat(result),
        twenties=flat(twenties, 2),
        position=flat(positions).tolist(),
        twenties_before=flat(twenties_before, 2),
        position_before=flat(_as_it_was_before(positions, str(state.position))).tolist(),
    )


def _as_it_was_before(after_each: Any, at_the_start: float | str) -> Any:
    """Return a figure before each turn, given it after each turn and before the first."""
    return np.insert(after_each[:, :-1], 0, at_the_start, axis=1)


def _plan_kinds(seating: Seating, notes: Any, n_theirs: Ints) -> Ints:
    """Return the value of each turn's `PlanKind`, as advice would tell it from the turn's tries."""
    kinds = np.zeros(notes.shape, int)
    last_turn = notes.shape[1] - 1
    for turn in range(last_turn + 1):
        rate = seating.open_twenty_rates[turn % SEATS]
        for has_theirs in (False, True):
            rows = (n_theirs[:, turn] > 0) == has_theirs
            tags = notes["trial_tags"][rows, turn]
            plans = plans_for(has_theirs, rate, is_last_shot=turn == last_turn)
            found = plans_of(plans, _with_tags(tags[:, 1:]), _with_tags(tags[:, :1]))
            kinds[rows, turn] = [plan.kind.value for plan in found]
    return kinds


def _with_tags(tags: Any) -> Attempts:
    """Return attempts of which only the tags are known, which is all that a plan's goal needs."""
    return Attempts(tags, points=np.empty(0, np.int64), details=np.empty(0))


def _positions(notes: Any, rules: Rules) -> list[str]:
    """Return the text of the discs after each turn, as seat 0 sees them."""
    seats = seats_of(rules)
    centres: Floats = np.stack([notes["x"], notes["y"]], axis=-1)
    is_mine = notes["mine"] > 0
    for turn in range(notes.shape[1]):
        next_seat = seats[(turn + 1) % len(seats)]
        seen: Any = notes["x"][:, turn], notes["y"][:, turn]
        centres[:, turn] = np.stack(seen_from(next_seat.mine_at, seen), axis=-1)
        is_mine[:, turn] ^= not next_seat.is_my_side

    is_disc = np.arange(is_mine.shape[-1]) < notes["disc_count"][..., None]
    mine = _discs_by_turn(centres, is_disc & is_mine)
    theirs = _discs_by_turn(centres, is_disc & ~is_mine)
    return list(map(notation.write, mine, theirs))


def _discs_by_turn(centres: Floats, is_kept: Any) -> list[Any]:
    """Return a list for each turn of each round, with those of its discs that are kept."""
    kept = centres[is_kept].tolist()
    counts = is_kept.sum(axis=-1).ravel()
    ends = counts.cumsum().tolist()
    return [kept[end - count : end] for end, count in zip(ends, counts.tolist(), strict=True)]
