"""Whether a review is fair to best play, and finds a bad choice and a weak kind of shot.

Exits 1 on a miss.

python -m benchmarks.review    # about ten minutes on two cores

A planted choice is a habit's shot that costs `LEAST_COST` or more when it is played out. The player
with the weak kind of shot plans as if they had no weakness.
"""

import math
import sys
from dataclasses import astuple, replace

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks.manual import summarise, table
from crokistats.analysis.statistics.intervals import Z, share_from_count
from crokistats.engine.layout import Floats
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.recorded_round import RECORD_COLUMNS, SINGLES
from crokistats.game.setting import Setting
from crokistats.strategy.played_out import chance_of
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating
from crokistats.strategy.styles import Style
from crokistats.strategy.turn_kinds import Situation, situation_at
from crokistats.words.numbers import percent_range

# A copy of a player is exact, so the review knows the hand that plays.
PLAYER = replace(cs.Player.from_open_twenty(0.6))
SEATING = Seating.between([PLAYER], [PLAYER], Setting())
HABITS = [style for style in Style if style not in (Style.BEST, Style.USUAL)]
QUICK_ROUNDS = 200
THOROUGH_ROUNDS = 30
PLANTED_ROUNDS = 30
LEAST_COST = 0.10
PLAY_OUTS = 1_000
# A shot is played out only if the value network has it cost so much. Most others are harmless.
WORTH_PLAYING_OUT = 0.06
TRIALS = 20
ROUNDS_A_TRIAL = 50


def fairness(count: int, is_thorough: bool) -> tuple[list[str], bool]:
    """Return cells with the mean choice and stroke in self-play, and whether both are near zero.

    They are in points, first as the table signs them and then for the shooter.
    """
    record = pd.concat(
        [cs.replay(PLAYER, PLAYER, number, seed=1).record for number in range(count)]
    )
    shots = cs.review(record, PLAYER, PLAYER, thorough=is_thorough).table
    cells = [f"{'Thorough' if is_thorough else 'Quick'}, {count} rounds"]
    is_fair = True
    for sign in (1, np.where(shots["by"] == "me", 1, -1)):
        choices, strokes = (100 * sign * shots[part].to_numpy() for part in ("choice", "stroke"))
        cells += [f"{each.mean():+z.2f} ± {half_width(each):.2f}" for each in (choices, strokes)]
        is_fair &= abs(choices.mean()) < 1 and abs(strokes.mean()) < half_width(strokes)
    return cells, is_fair


def half_width(values: Floats) -> float:
    return float(Z * values.std(ddof=1) / math.sqrt(len(values)))


def chosen(state: cs.RoundState, style: Style, random: np.random.Generator) -> cs.Shot:
    return chosen_shots(SEATING, state, [style], [int(random.integers(2**62))])[0]


def shot_and_row(
    state: cs.RoundState, turn: int, meant: cs.Shot, hand: cs.Player, random: np.random.Generator
) -> tuple[cs.RoundState, tuple[object, ...]]:
    """Return the next state after a hand tries a shot, and the shot's row of a record.

    I have the even turns.
    """
    tried = cs.simulate(state.position, meant, hand, n=1, seed=int(random.integers(2**62))).iloc[0]
    play = cs.play(state.position, cs.Shot(tried["place"], tried["aim"], tried["speed"]))
    seat = SINGLES[turn % 2]
    after = state.after(play)
    twenties = seat.swapped(after.twenties[::-1])
    plan = ", ".join(map(str, astuple(meant)))
    return after, (seat.name, *twenties, str(seat.my_view(play.position)), plan)


def review_of(rows: list[tuple[object, ...]]) -> cs.Review:
    return cs.review(pd.DataFrame(rows, columns=[*RECORD_COLUMNS, "plan"]), PLAYER, PLAYER)


def faces_a_far_takeout(state: cs.RoundState) -> bool:
    """Return whether their disc nearest the hole is a far one."""
    nearest = min(state.position.theirs, key=lambda disc: math.hypot(*disc), default=None)
    return nearest is not None and situation_at(*nearest, state.board) is Situation.FAR


def costly_choice(
    state: cs.RoundState, best: cs.Shot, random: np.random.Generator
) -> cs.Shot | None:
    """Return a habit's shot if whole rounds played on show that it costs `LEAST_COST` or more."""

    def chance(shot: cs.Shot) -> float:
        rounds = cs.play_rounds(PLAYER, PLAYER, PLAY_OUTS, state, shot)
        return float(rounds["first_points"].mean() / 2)

    other = chosen(state, HABITS[random.choice(len(HABITS))], random)
    scene = ValuedScene(state, SEATING.setting, SEATING.skills)
    learned = [
        chance_of(scene.sample(PLAYER, shot, 1_000, 0).outcome_probabilities.mean(axis=1))
        for shot in (best, other)
    ]
    if learned[0] - learned[1] < WORTH_PLAYING_OUT:
        return None
    return other if chance(best) - chance(other) >= LEAST_COST else None


def is_planted_choice_found(random: np.random.Generator) -> bool:
    """Return whether one costly choice of mine, in a round of self-play, is rated the worst."""
    while True:
        state = cs.RoundState("open")
        rows = list[tuple[object, ...]]()
        planted = None
        first = int(random.integers(2))
        my_turn_to_err = 2 * int(random.integers(1, 8))
        for turn in range(first, first + 16):
            meant = chosen(state, Style.BEST, random)
            if turn == my_turn_to_err and (other := costly_choice(state, meant, random)):
                meant = other
                planted = len(rows)
            state, row = shot_and_row(state, turn, meant, PLAYER, random)
            rows.append(row)
        if planted is not None:
            shots = review_of(rows).table
            shooters_choices = shots["choice"] * np.where(shots["by"] == "me", 1, -1)
            return int(shooters_choices.argmin()) == planted


def is_told_of_far_takeouts(factor: float, random: np.random.Generator) -> tuple[bool, bool]:
    """Return whether a player is told of weak far takeouts, and whether of any weakness.

    On far takeouts, their error of aim is multiplied by `factor`.
    """
    shaky = replace(PLAYER, aim_sd=factor * PLAYER.aim_sd)
    rows = []
    for number in range(ROUNDS_A_TRIAL):
        state = cs.RoundState("open")
        for turn in range(number % 2, number % 2 + 16):
            is_my_turn = turn % 2 == 0
            hand = shaky if is_my_turn and faces_a_far_takeout(state) else PLAYER
            state, row = shot_and_row(state, turn, chosen(state, Style.BEST, random), hand, random)
            rows.append(row)
    words = str(review_of(rows))
    return "Your far takeouts are weaker" in words, " are weaker than" in words


def count_words(truths: list[bool]) -> str:
    share = share_from_count(sum(truths), len(truths))
    return f"{sum(truths)} of {len(truths)} ({percent_range(share.low, share.high)})"


if __name__ == "__main__":
    random = np.random.default_rng(2026)
    fair = [fairness(QUICK_ROUNDS, False), fairness(THOROUGH_ROUNDS, True)]
    print(fair, flush=True)
    weak, sound = (
        [is_told_of_far_takeouts(factor, random) for _ in range(TRIALS)] for factor in (2, 1)
    )
    told = [far for far, _ in weak]
    false_alarms = [far for far, _ in sound]
    print(weak, sound, flush=True)
    random = np.random.default_rng(2027)
    found = [is_planted_choice_found(random) for _ in range(PLANTED_ROUNDS)]
    header = [
        "Self-play",
        "Mean `choice`",
        "Mean `stroke`",
        "The shooter's choice",
        "The shooter's stroke",
    ]
    print(table(header, [cells for cells, _ in fair]))
    print(f"A sound player is told of weak far takeouts in {count_words(false_alarms)}.")
    (quick_cells, _), (thorough_cells, _) = fair
    choice, stroke = thorough_cells[-2:]
    summarise(
        "review",
        f"In {THOROUGH_ROUNDS} rounds of self-play, a shooter's mean choice is {choice} points, and"
        f" their mean stroke {stroke}. In a quick review of {QUICK_ROUNDS}, the stroke is"
        f" {quick_cells[-1]}. A planted bad choice is called the round's worst in"
        f" {count_words(found)}. Twice the aim error on far takeouts is named, from"
        f" {ROUNDS_A_TRIAL} rounds, in {count_words(told)}. A sound player is told of some weakness"
        f" in {count_words([any_kind for _, any_kind in sound])}.",
    )
    finds = np.mean(found) >= 0.9 and np.mean(told) >= 0.8 and np.mean(false_alarms) < 0.1
    sys.exit(not (finds and all(is_fair for _, is_fair in fair)))
