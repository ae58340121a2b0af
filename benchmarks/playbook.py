"""How long a playbook takes, how near its plans come to advice, and whether its rules beat habits.

Exits 1 on a miss.

python -m benchmarks.playbook [PLAYER]    # about three minutes on two cores
"""

import sys
import time
from dataclasses import astuple, replace

import numpy as np

import crokistats as cs
from crokistats.analysis.statistics.intervals import Z
from crokistats.engine.layout import Floats
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.zones import ZONES, zone_at
from crokistats.strategy.advice import advice_on
from crokistats.strategy.advising.effort import ADVICE
from crokistats.strategy.playbook.tactics import AGAINST_DISCS
from crokistats.strategy.playbook.zone_costs import random_lone_disc
from crokistats.strategy.played_out import chance_of
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating
from crokistats.strategy.strategies import as_instruction

POSITIONS = 200
DRAWS = 4_096
ROUNDS = 400
HABITS = ("twenty", "takeout", "peel", "hide")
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


def points_behind(
    book: cs.Playbook, seating: Seating, state: cs.RoundState, advised: cs.Shot
) -> Floats:
    """Return how many points of the round the table's plan and the rules' lose to advice's shot.

    Each plan is played as self-play would. The table's serves on the round's last shot too.
    """
    table = book.table
    rows = table[
        (table["zone"] == zone_at(state.position.theirs[0], state.board))
        & (table["twenties_lead"] == state.twenties[0] - state.twenties[1])
        & (table["has_hammer"] == state.has_hammer)
    ]
    tactic = next(each for each in AGAINST_DISCS if each.goal == rows["goal"].iloc[0])
    instructions = [as_instruction(tactic.goals), as_instruction(book.strategy(state))]
    key = seating.setting.key("judged", str(state.position))
    shots = [advised, *chosen_shots(seating, state, instructions, [key, key])]
    scene = ValuedScene(state, seating.setting, seating.skills, hides=False)
    rows_of_shots = np.array([astuple(shot) for shot in shots])
    attempts = scene.sample(seating.players[0], rows_of_shots, DRAWS, key + 1, quasi=True)
    points = 100 * chance_of(attempts.outcome_probabilities).reshape(len(shots), -1).mean(axis=1)
    return np.asarray(points[0] - points[1:])


def is_near_advice(book: cs.Playbook) -> bool:
    """Print how far the plans trail advice, and return whether the table's are near enough."""
    question = book.question
    seating = Seating.between(question.players[:1], question.players[1:2], question.setting)
    states = [random_state(seating, number) for number in range(POSITIONS)]
    shots = [advice_on(state, seating, effort=CHOICE).best for state in states]
    behind = np.array(
        [points_behind(book, seating, *case) for case in zip(states, shots, strict=True)]
    )
    for name, points in zip(("table's plan", "rules' plan"), behind.T, strict=True):
        reach = Z * points.std(ddof=1) / np.sqrt(POSITIONS)
        print(f"The {name} trails advice by {points.mean():.2f} ± {reach:.2f} points.")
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
