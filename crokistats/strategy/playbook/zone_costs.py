"""What each tactic costs against a lone disc, by its zone, the lead in 20s and the hammer."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from crokistats.analysis.statistics.intervals import Z
from crokistats.analysis.statistics.verdicts import Verdict
from crokistats.engine.layout import Floats
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError
from crokistats.game.position import Position, as_position
from crokistats.game.round_state import RoundState
from crokistats.game.setting import Setting
from crokistats.game.zones import ZONES, Zone, zone_at
from crokistats.players.player import Player, possible_hands
from crokistats.players.possible import possible_players
from crokistats.strategy.playbook.tactics import AGAINST_DISCS, LEAST_RATE, Tactic
from crokistats.strategy.playbook.worths import Turn, own_error, turn_in, worths_on_paper
from crokistats.strategy.seating import Seating

LEADS = range(-3, 4)
# The ranges over the hands come from so many draws of them. Each is tried on one in so many of a
# zone's spots, with so many attempts at each shot.
_HANDS = 12
_HAND_STEP = 8
_HAND_DRAWS = 64
# A simpler tactic is advised if it costs under this share of the network's assumed error.
_CLOSE_CALL = 0.2


class Situation(NamedTuple):
    """Their only disc's zone, my lead in 20s, and whether I have the hammer."""

    zone: Zone
    twenties_lead: int
    has_hammer: bool


@dataclass(frozen=True)
class TacticCost:
    """What a tactic loses against a situation's best, over `n` spots of its zone.

    It is in the round's chance or margin. `is_advised` is true of one tactic in each situation.
    """

    tactic: Tactic
    cost: float
    low: float
    high: float
    n: int
    hand_low: float
    hand_high: float
    verdict: Verdict
    is_advised: bool


def is_symmetric(seating: Seating) -> bool:
    """Return whether a position's mirror image is worth the same: in singles, with no lean."""
    has_lean = any(player.aim_bias for player in seating.players)
    return not (seating.setting.rules.doubles or has_lean)


def zone_turns(seating: Seating, spots: int) -> dict[Situation, list[Turn]]:
    """Return a turn at each of so many random spots, for each situation that can arise.

    A zone on the left is left out if its mirror image stands for it. So is one with no room in
    it, as on a board whose whole 15 overhangs the hole.
    """
    setting = seating.setting
    zones = [zone for zone in ZONES if zone.quadrant != "left" or not is_symmetric(seating)]
    zones = [zone for zone in zones if np.ptp(zone.radii(setting.board)) > 0]
    jobs = list(itertools.product(zones, range(spots)))

    def turns_at(job: tuple[Zone, int]) -> dict[Situation, Turn]:
        zone, number = job
        random = np.random.default_rng(setting.key("spot", zone, number))
        position = random_lone_disc(zone, setting, random)
        states = dict(_states_with(position, zone, (number + 0.5) / spots, setting))
        turn = turn_in(next(iter(states.values())), seating, zone, number)
        if turn is None:
            return {}
        return {situation: turn._replace(state=state) for situation, state in states.items()}

    turns: dict[Situation, list[Turn]] = {}
    for at_a_spot in run_jobs(turns_at, jobs, "Choosing shots in each zone"):
        for situation, turn in at_a_spot.items():
            turns.setdefault(situation, []).append(turn)
    return turns


def random_lone_disc(zone: Zone, setting: Setting, random: np.random.Generator) -> Position:
    """Return a position with one disc of theirs, anywhere in a zone that a disc can rest."""
    board = setting.board
    corners = zone.outline(board)
    while True:
        x, y = random.uniform(corners.min(axis=0), corners.max(axis=0)).tolist()
        if zone_at((x, y), board) is zone:
            try:
                return as_position(Position(theirs=[(x, y)]), board)
            except InputError:  # It is on a peg, or in the hole.
                continue


def _states_with(
    position: Position, zone: Zone, earliness: float, setting: Setting
) -> Iterator[tuple[Situation, RoundState]]:
    """Yield a state for each situation that a round can reach before its last shot.

    `earliness`, from 0 to 1, picks among the numbers of discs that can then be left. When every
    point counts alike, no lead changes a plan, so level 20s stand for all.
    """
    side_discs = setting.rules.side_discs
    leads = [0] if setting.rules.by_difference else LEADS
    for lead, has_hammer in itertools.product(leads, (False, True)):
        mine = max(lead, 0)
        theirs = max(-lead, 0)
        most_left = min(side_discs - mine, side_discs - theirs - 1 + has_hammer)
        choices = range(1 + has_hammer, most_left + 1)
        if choices:
            left = choices[math.floor(earliness * len(choices))]
            state = RoundState(
                position,
                (mine, theirs),
                (left, left - has_hammer),
                board=setting.board,
                rules=setting.rules,
            )
            yield Situation(zone, lead, has_hammer), state


def zone_costs(
    turns: Mapping[Situation, Sequence[Turn]], worths: Mapping[Situation, Floats], seating: Seating
) -> dict[Situation, list[TacticCost]]:
    """Return the costs in every situation, led by the advised tactic and then cheapest first.

    `worths` has a row for each of a situation's `turns`.
    """
    others = _other_seatings(seating)

    def costs_in(situation: Situation) -> list[TacticCost]:
        shifts = _shifts(turns[situation][::_HAND_STEP], seating, others)
        rates = np.mean([turn.rates for turn in turns[situation]], axis=0)
        return _costs(worths[situation], rates, shifts, seating)

    measured = run_jobs(costs_in, list(turns), "Trying other hands")
    costs = dict(zip(turns, measured, strict=True))
    mirrored = {each._replace(zone=each.zone.mirrored): costs[each] for each in costs}
    costs = mirrored | costs
    if seating.setting.rules.by_difference:
        costs = {each._replace(twenties_lead=lead): costs[each] for each in costs for lead in LEADS}
    return {each: costs[each] for each in sorted(costs, key=_order)}


def _order(situation: Situation) -> tuple[int, int, bool]:
    return ZONES.index(situation.zone), situation.twenties_lead, situation.has_hammer


def _other_seatings(seating: Seating) -> list[Seating]:
    """Return seatings of exact players whom these may be. There are none if all are exact."""
    if all(possible_hands(player) is None for player in seating.players):
        return []
    by_seat: dict[int, list[Player]] = {}
    for seats in seating.seats_by_person:
        own_draws = replace(seating.setting, seed=seats[0])
        by_seat |= dict.fromkeys(
            seats, possible_players(seating.players[seats[0]], _HANDS, own_draws)
        )
    draws = zip(*(by_seat[seat] for seat in sorted(by_seat)), strict=True)
    return [replace(seating, players=players) for players in draws]


def _shifts(turns: Sequence[Turn], seating: Seating, others: Sequence[Seating]) -> Floats:
    """Return how far each other seating moves each tactic's mean worth, with the shots as chosen.

    Exact players have one row, of zeros.
    """
    if not others:
        return np.zeros((1, len(AGAINST_DISCS)))

    def mean_worths(seated: Seating) -> Floats:
        rows = [
            worths_on_paper(turn.state, turn.shots, seated, turn.key, _HAND_DRAWS) for turn in turns
        ]
        return np.asarray(np.mean(rows, axis=0))

    means = np.array([mean_worths(each) for each in (seating, *others)])
    return np.asarray(means[1:] - means[0])


def _costs(worths: Floats, rates: Floats, shifts: Floats, seating: Seating) -> list[TacticCost]:
    """Return a situation's costs, given worths by spot, the goals' rates and shifts by hand.

    An interval holds the error of sampling the spots, and the network's about two plans.
    """
    means = worths.mean(axis=0)
    best = int(means.argmax())
    losses = worths[:, [best]] - worths
    costs = losses.mean(axis=0)
    error = own_error(means, seating)
    half_widths = Z * np.sqrt(losses.var(axis=0, ddof=1) / len(losses) + 2 * error**2)
    half_widths[best] = 0
    reaches = Z * np.sqrt(np.mean((shifts[:, [best]] - shifts) ** 2, axis=0))
    is_surely_worse = costs > np.maximum(half_widths, reaches)
    is_on = rates >= LEAST_RATE
    is_close = costs <= costs[is_on].min() + _CLOSE_CALL * error
    advised = int(np.argmax(is_on & is_close))  # The simplest come first.

    def cost_of(index: int) -> TacticCost:
        verdict = Verdict.WORSE if is_surely_worse[index] else Verdict.CLOSE
        cost = float(costs[index])
        return TacticCost(
            tactic=AGAINST_DISCS[index],
            cost=cost,
            low=cost - float(half_widths[index]),
            high=cost + float(half_widths[index]),
            n=len(losses),
            hand_low=cost - float(reaches[index]),
            hand_high=cost + float(reaches[index]),
            verdict=Verdict.BEST if index == best else verdict,
            is_advised=index == advised,
        )

    order = sorted(range(len(costs)), key=lambda index: (index != advised, costs[index]))
    return [cost_of(index) for index in order]
