"""Working out a playbook: the costs by zone, the rules of thumb, and what those rules cost."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.layout import Floats
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError
from crokistats.game.round_state import RoundState
from crokistats.game.zones import Zone
from crokistats.reporting import silenced
from crokistats.strategy.paired_rounds import FEWEST_ROUNDS, compare_seatings
from crokistats.strategy.playbook.deriving import Cases, conditions_for, derive_lists
from crokistats.strategy.playbook.rules import Facts, RulesOfThumb, is_last_shot
from crokistats.strategy.playbook.tactics import AGAINST_DISCS, ON_AN_OPEN_BOARD, Tactic, tactics_in
from crokistats.strategy.playbook.worths import Turn, Valuer, own_error, turn_in
from crokistats.strategy.playbook.zone_costs import (
    Situation,
    TacticCost,
    is_symmetric,
    zone_costs,
    zone_turns,
)
from crokistats.strategy.rounds import play_seated_rounds
from crokistats.strategy.seating import Seating
from crokistats.strategy.strategies import OwnStrategy
from crokistats.strategy.styles import Style

USUAL_SPOTS = 50
LEAST_SPOTS = 2

# For each spot of a zone: the turns of played rounds that each of two passes values, and the turns
# that judge the rules. Both are counted as on an empty board.
_TURNS_VALUED = 18
_TURNS_JUDGED = 130
_WORK_PER_DISC = 0.3  # the share that each disc on the board adds to the time of a turn
_SPOTS_FOR_A_SEARCH = 4  # The replies to one soft shot are searched for every so many spots.
# The table's states together count for this share of the played ones. They keep the rules sound in
# zones that simulated players seldom leave a disc in, but real ones do.
_TABLE_WEIGHT = 0.5
# A rule is worth learning if it gains this many of the network's errors on the average turn.
_LEAST_GAIN = 0.01
_HAMMERS = (True, False)


class Score(NamedTuple):
    """My lead in 20s, and whether I have the hammer."""

    twenties_lead: int
    has_hammer: bool


@dataclass(frozen=True, eq=False)
class PlaybookFindings:
    """A playbook as typed values.

    `behind_best` is how far the rules trail the style `best`, in points a game.
    """

    seating: Seating
    costs: Mapping[Situation, Sequence[TacticCost]]
    rules: RulesOfThumb
    behind_best: Estimate

    def scores_shown(self, most_lead: int) -> list[list[Score]]:
        """Return the scores that a map shows, as its columns: a lead each, with the hammer first.

        Where the lead does not matter, each hammer is a column.
        """
        if self.seating.setting.rules.by_difference:
            return [[Score(0, has_hammer)] for has_hammer in _HAMMERS]
        leads = {situation.twenties_lead for situation in self.costs}
        shown = sorted(lead for lead in leads if abs(lead) <= most_lead)
        return [[Score(lead, has_hammer) for has_hammer in _HAMMERS] for lead in shown]

    def advised(self, score: Score) -> dict[Zone, Tactic]:
        """Return the advised tactic in each zone. It is empty if no round reaches that score."""
        return {
            situation.zone: costs[0].tactic
            for situation, costs in self.costs.items()
            if (situation.twenties_lead, situation.has_hammer) == score
        }

    def tactics_shown(self, columns: Sequence[Sequence[Score]]) -> list[Tactic]:
        """Return the tactics that are advised anywhere at some scores, simplest first."""
        maps = [self.advised(score) for column in columns for score in column]
        return [tactic for tactic in AGAINST_DISCS if any(tactic in each.values() for each in maps)]


class _Valued(NamedTuple):
    """A turn, and what each of its tactics is worth."""

    turn: Turn
    worths: Floats


def work_out_playbook(seating: Seating, spots: int) -> PlaybookFindings:
    """Return seat 0's playbook, from so many spots in each zone and other work in proportion.

    What a strategy loses is the sum of its losses in the states that it meets itself. So the rules
    are derived twice: with the states that `best` meets, and again with those of the first rules.
    """
    if seating.setting.rules.side_discs < 2:
        raise InputError("With one disc a side there is no playbook to learn. Ask for advice.")
    turns = zone_turns(seating, spots)
    valuer = Valuer.measured_in(_some_level_turns(turns, spots), seating)

    def worths_of(some: Sequence[Turn]) -> Floats:
        return np.array([valuer.worths(turn) for turn in some])

    valued = run_jobs(worths_of, list(turns.values()), "Valuing the plans")
    worths = dict(zip(turns, valued, strict=True))
    of_table = [
        _Valued(turn, row)
        for situation in turns
        for turn, row in zip(turns[situation], worths[situation], strict=True)
    ]

    played = _met_by(lambda state: Style.BEST, valuer, spots, "best")
    played += _met_by(_rules_from(played, of_table, seating), valuer, spots, "rules")
    rules = _rules_from(played, of_table, seating)
    work_of_a_turn = np.mean([_work(each.turn.state) for each in played])
    work_of_a_round = seating.setting.rules.side_discs * work_of_a_turn
    rounds = max(round(spots * _TURNS_JUDGED / work_of_a_round), FEWEST_ROUNDS)
    costs = zone_costs(turns, worths, seating)
    return PlaybookFindings(seating, costs, rules, _behind_best(rules, seating, rounds))


def _some_level_turns(turns: Mapping[Situation, Sequence[Turn]], spots: int) -> list[Turn]:
    """Return a few turns with the hammer and level 20s, spread over the zones."""
    level = [
        turn
        for situation, some in turns.items()
        if situation.has_hammer and not situation.twenties_lead
        for turn in some
    ]
    count = math.ceil(spots / _SPOTS_FOR_A_SEARCH)
    return level[len(level) // count // 2 :: len(level) // count]


def _met_by(
    strategy: Callable[[RoundState], object], valuer: Valuer, spots: int, stream: str
) -> list[_Valued]:
    """Return states that side 0 meets as it plays a strategy, but for the round's last shot."""
    seating = valuer.seating
    states: list[RoundState] = []

    def recorded(state: RoundState) -> object:
        if not is_last_shot(state):
            states.append(state)
        return strategy(state)

    recording = _playing(recorded, seating)
    starters = range(4)
    while sum(map(_work, states)) < spots * _TURNS_VALUED:
        keys = [seating.setting.key("met", stream, len(states), seat) for seat in starters]
        with silenced():
            play_seated_rounds(recording, starters, keys)

    def valued(number: int) -> _Valued | None:
        turn = turn_in(states[number], seating, stream, number)
        return None if turn is None else _Valued(turn, valuer.worths(turn))

    return list(filter(None, run_jobs(valued, range(len(states)), "Trying the plans in rounds")))


def _work(state: RoundState) -> float:
    return 1 + _WORK_PER_DISC * len(state.position.discs)


def _playing(strategy: Callable[[RoundState], object], seating: Seating) -> Seating:
    """Return the seating in which side 0 plays a strategy."""
    return replace(seating, styles=(OwnStrategy(strategy), seating.styles[1]))


def _rules_from(
    played: Sequence[_Valued], of_table: Sequence[_Valued], seating: Seating
) -> RulesOfThumb:
    """Return the rules that are worth most over the played states and those of the table."""
    weighted = [(each, 1 / len(played)) for each in played]
    weighted += [(each, _TABLE_WEIGHT / len(of_table)) for each in of_table]

    def cases_with(tactics: Sequence[Tactic]) -> Cases:
        own = [pair for pair in weighted if tactics_in(pair[0].turn.state.position) is tactics]
        facts = [Facts.of(each.turn.state) for each, _ in own]
        worths = np.array([each.worths for each, _ in own])
        rates = np.array([each.turn.rates for each, _ in own])
        return Cases(facts, tactics, worths, rates, np.array([weight for _, weight in own]))

    cases = [cases_with(ON_AN_OPEN_BOARD), cases_with(AGAINST_DISCS)]
    least_gain = _LEAST_GAIN * own_error(np.array([0.5]), seating)
    by_difference = seating.setting.rules.by_difference
    conditions = conditions_for(is_symmetric(seating), by_difference)
    on_an_open_board, against_discs = derive_lists(cases, conditions, least_gain)
    return RulesOfThumb(on_an_open_board, against_discs, by_difference)


def _behind_best(rules: RulesOfThumb, seating: Seating, rounds: int) -> Estimate:
    """Return how far the rules trail `best`, in rounds that had no part in deriving them."""
    seatings = {"the rules": _playing(rules, seating), "the best shots": seating}
    _, best = compare_seatings(seatings, rounds, chosen="the rules")
    return best.difference
