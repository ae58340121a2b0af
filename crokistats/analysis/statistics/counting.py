"""Counting attempts as they come, so that their number costs no memory."""

from collections.abc import Callable, Sequence

import numpy as np

from crokistats.analysis.objectives import Goal
from crokistats.analysis.statistics.intervals import Estimate, mean_from_sums, wilson
from crokistats.engine.scene import CHUNK, Attempts, Scene, hand_of, slips_of
from crokistats.engine.threads import run_jobs
from crokistats.game.shot import Shot
from crokistats.players.player import Player
from crokistats.reporting import reporter

_BLOCK = 256 * CHUNK  # attempts handed to the threads at once


def summed(
    scene: Scene, player: Player, shot: Shot, key: np.uint64, n: int, count: Callable[[Attempts], Sequence[int]]
) -> list[int]:
    """The sums of what `count` finds in each batch of the attempts that `Scene.repeat` would give."""
    hand, shots = hand_of(player), np.array([[scene.playable(shot.place), shot.aim, shot.speed]])

    def counted(first: int) -> Sequence[int]:
        return count(scene.try_shots(hand, shots, slips_of(hand, key, min(CHUNK, n - first), first=first)))

    done = reporter("Shooting", n) if n > _BLOCK else lambda _: None
    sums = np.zeros(1, np.int64)
    for start in range(0, n, _BLOCK):
        done(start)
        sums = sums + np.sum(run_jobs(counted, range(start, min(start + _BLOCK, n), CHUNK)), axis=0, dtype=np.int64)
    done(n)
    return [int(each) for each in sums]


def measured(
    scene: Scene, player: Player, shot: Shot, key: np.uint64, n: int, goal: Goal, check: Callable[[], None]
) -> Estimate:
    """The goal's rate, or its mean points. `check` is called for each batch, and may raise to stop the work."""

    def count(attempts: Attempts) -> tuple[int, int]:
        check()
        values = goal.values(attempts)
        return (int(values.sum()), int(values @ values)) if goal.is_points else (int(np.count_nonzero(values)), 0)

    total, squares = summed(scene, player, shot, key, n, count)
    if goal.is_points:
        return mean_from_sums(total, squares, n, (-goal.unit, goal.unit))
    low, high = wilson(total, n)
    return Estimate(total / n, float(low), float(high), n)
