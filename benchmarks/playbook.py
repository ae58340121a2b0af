"""How long a playbook takes, how near its plans come to advice, and whether its rules beat habits.

Exits 1 on a miss.

python -m benchmarks.playbook [PLAYER]    # about two minutes on two cores
"""

import sys
import time
from dataclasses import astuple, replace

import numpy as np

import crokistats as cs
from crokistats.analysis.objectives import as_objective
from crokistats.analysis.statistics.intervals import Z
from crokistats.engine.layout import Floats
from crokistats.engine.threads import run_jobs
from crokistats.game.zones import ZONES, zone_at
from crokistats.strategy.advising.effort import ADVICE, Request
from crokistats.strategy.playbook.tactics import AGAINST_DISCS, Tactic
from crokistats.strategy.playbook.worths import worths_on_paper
from crokistats.strategy.playbook.zone_costs import random_lone_disc
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating
from crokistats.strategy.strategies import as_instruction
from crokistats.strategy.turn import evaluate_turn

POSITIONS = 200
DRAWS = 4_096
ROUNDS = 300
HABITS = ("twenty", "takeout", "peel", "hide")
WAYS = (
    "The table's plan, as advice would try it,",
    "The table's plan, as self-play would,",
    "The rules' plan, as self-play would,",
)
MOST_SECONDS = 60
MOST_POINTS_BEHIND = 1.5
# Advice, without the figures that have no part in its choice.
CHOICE = replace(ADVICE, ranges_over_hands=False, reports_sturdiness=False, reports_places=False)


def random_state(seating: Seating, number: int) -> cs.RoundState:
    """Return one disc of theirs in any zone, at a lead within two 20s and any shot of a round."""
    setting = seating.setting
    random = np.random.default_rng(setting.key("benchmark", number))
    position = random_lone_disc(ZONES[random.integers(len(ZONES))], setting, random)
    lead = int(random.integers(-2, 3))
    twenties = max(lead, 0), max(-lead, 0)
    while True:
        shots_left = int(random.integers(1, 2 * setting.rules.side_discs))
        discs_left = (shots_left + 1) // 2, shots_left // 2
        try:
            return cs.RoundState(position, twenties, discs_left, rules=setting.rules)
        except cs.InputError:
            continue


def table_tactic(book: cs.Playbook, state: cs.RoundState) -> Tactic:
    """Return the plan that the table advises. Here it serves on the round's last shot too."""
    table = book.table
    rows = table[
        (table["zone"] == zone_at(state.position.theirs[0], state.board))
        & (table["twenties_lead"] == state.twenties[0] - state.twenties[1])
        & (table["has_hammer"] == state.has_hammer)
    ]
    return next(each for each in AGAINST_DISCS if each.goal == rows["goal"].iloc[0])


def points_behind(book: cs.Playbook, seating: Seating, state: cs.RoundState) -> Floats:
    """Return how many points of the round each of `WAYS` loses to advice's shot, on fresh draws."""
    tactic = table_tactic(book, state)
    request = Request(goals=(as_objective(tactic.goal),))
    candidates = evaluate_turn(state, seating, CHOICE, request).candidates
    searched = next(each.shot for each in candidates if each.is_yours)
    instructions = [as_instruction(tactic.goals), as_instruction(book.strategy(state))]
    key = seating.setting.key("chosen", str(state.position))
    shots = [candidates[0].shot, searched, *chosen_shots(seating, state, instructions, [key, key])]
    rows = np.array([astuple(shot) for shot in shots])
    fresh = seating.setting.key("judged", str(state.position))
    points = 100 * worths_on_paper(state, rows, seating, fresh, DRAWS)
    return np.asarray(points[0] - points[1:])


def is_near_advice(book: cs.Playbook) -> bool:
    """Print how far the plans trail advice, and return whether the table's are near enough."""
    question = book.question
    seating = Seating.between(question.players[:1], question.players[1:2], question.setting)
    states = [random_state(seating, number) for number in range(POSITIONS)]
    behind = np.array(run_jobs(lambda state: points_behind(book, seating, state), states))
    for way, points in zip(WAYS, behind.T, strict=True):
        reach = Z * points.std(ddof=1) / np.sqrt(POSITIONS)
        print(f"{way} trails advice by {points.mean():.2f} ± {reach:.2f} points.")
    return bool(behind[:, 0].mean() <= MOST_POINTS_BEHIND)


def beats_every_habit(book: cs.Playbook) -> bool:
    """Print the rules beside the habits, and return whether each habit is surely worse."""
    player, opponent, *_ = book.question.players
    strategies = {"rules": book.strategy} | {habit: habit for habit in HABITS}
    table = cs.compare_strategies(strategies, player, opponent, n=ROUNDS, seed=1)
    print(table[["points", "difference", "difference_low", "difference_high"]].round(2))
    return bool(table.index[0] == "rules" and (table["verdict"].iloc[1:] == "worse").all())


def main(player: str = "60%") -> int:
    """Make a playbook between two such players, and measure it."""
    cs.play_rounds(player, player, n=1)  # The engine may have to be compiled.
    started = time.perf_counter()
    used = time.process_time()
    book = cs.playbook(player, player)
    seconds = time.perf_counter() - started
    print(f"{book}\nIt took {seconds:.0f} s, and {time.process_time() - used:.0f} s of CPU.")
    checks = [seconds < MOST_SECONDS, is_near_advice(book), beats_every_habit(book)]
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
