"""How well rendered films are read: whole rounds, and sessions of open 20s. Exits 1 on a miss.

python -m benchmarks.films    # about 35 minutes on two cores

The films are 640 × 480 at 30 frames a second, from 50° and above, and a fifth of the rounds are
doubles. The discs move as the simulator has them, with no spin, on a level board. A record is right
if it has each shooter, each count of 20s, and each disc within 6 mm after every shot.
"""

import math
import multiprocessing
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks import manual
from benchmarks.photos import TOLERANCE, out_of
from crokistats.camera.geometry import Array, distances_to_nearest
from crokistats.game.board import PHYSICS
from crokistats.game.primitives import Point
from crokistats.game.shot import SHOT_COLUMNS
from scripts.rendering.films import (
    StagedShot,
    film_studio,
    frames_of,
    staged_practice,
    staged_round,
    write_film,
)

FIRST_SEED = 60_000  # the reader was tuned on lower seeds
ROUNDS = 40
SESSIONS = 40
OPEN_TWENTIES = 30
_SAME_SHOT = 0.25  # seconds
CONSTANTS = PHYSICS[:3]
SPREADS = ("aim_sd", "speed_sd")


class FilmGrade(NamedTuple):
    """A film's reading against the ground truth.

    Attributes:
        shots, found, false: How many shots were played, how many of them were found, and how many
            others were.
        errors: The errors of the place, the aim and the log speed of each shot that was found.
        covers: Whether each interval that was given holds the truth.
        is_right: Whether a round's record is right.
    """

    shots: int
    found: int
    false: int
    errors: Array
    covers: dict[str, bool]
    is_right: bool = False


def random_board(random: np.random.Generator) -> cs.Board:
    friction = math.exp(random.uniform(*np.log([0.02, 0.07])))
    disc, peg = random.uniform(0.7, 0.9, 2)
    return cs.Board(friction=friction, disc_restitution=disc, peg_restitution=peg)


def filmed(seed: int, shots: Sequence[StagedShot]) -> tuple[cs.Film, FilmGrade]:
    """Return the reading of a film of these shots, and its grade for the shots and the board."""
    studio = film_studio(seed)
    flicks: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "film.mp4")
        quality, noise = studio.random.uniform((18, 0.5), (29, 3))
        write_film(path, frames_of(studio, shots, flicks), quality=int(quality), noise=noise)
        film = cs.read_film(path)
    gaps = np.abs(np.subtract.outer(flicks, [*film.shots["time"], math.inf]))
    pairs = [
        (shot, row.argmin())
        for shot, row in zip(shots, gaps, strict=True)
        if row.min() < _SAME_SHOT
    ]
    seen = np.reshape([film.shots[SHOT_COLUMNS].iloc[row] for _, row in pairs], (-1, 3))
    true = np.reshape([astuple(shot.play.shot) for shot, _ in pairs], (-1, 3))
    errors = np.column_stack([seen[:, :2] - true[:, :2], np.log(seen[:, 2] / true[:, 2])])
    try:
        covers = _covers(cs.fit_board(film).table.dropna(), shots[0].play.board)
    except cs.InputError:
        covers = {"friction": False}
    return film, FilmGrade(len(shots), len(pairs), len(film.shots) - len(pairs), errors, covers)


def _covers(table: pd.DataFrame, truth: object) -> dict[str, bool]:
    """Return whether each row's interval holds the attribute of `truth` that it names."""
    rows = table.to_dict("index")
    return {
        str(name): row["low"] <= getattr(truth, str(name)) <= row["high"]
        for name, row in rows.items()
    }


def one_round(seed: int) -> FilmGrade:
    """Film a round between random players on a random board. One in five is of doubles."""
    random = np.random.default_rng([seed, 3])
    board = random_board(random)
    rules = cs.Rules(doubles=seed % 5 == 4)
    one, other = random.uniform(0.35, 0.75, 2).round(2).tolist()
    replay = cs.replay(one, other, board=board, rules=rules, seed=seed)
    film, grade = filmed(seed, staged_round(replay, int(random.integers(2))))
    if film.shots.empty:
        return grade
    record = film.record(film.shots["colour"][0])
    return grade._replace(is_right=is_same_record(record, replay.record))


def is_same_record(read: pd.DataFrame, true: pd.DataFrame) -> bool:
    """Return whether two records have the same shooters, 20s and discs after every shot."""
    counts = ["by", "my_twenties", "their_twenties"]
    if read[counts].to_numpy().tolist() != true[counts].to_numpy().tolist():
        return False
    for read_text, true_text in zip(read["position"], true["position"], strict=True):
        seen = cs.Position.parse(read_text)
        real = cs.Position.parse(true_text)
        if not (
            _are_same_discs(seen.mine, real.mine) and _are_same_discs(seen.theirs, real.theirs)
        ):
            return False
    return True


def _are_same_discs(seen: Sequence[Point], real: Sequence[Point]) -> bool:
    gaps = distances_to_nearest(np.reshape(real, (-1, 2)), np.reshape(seen, (-1, 2)))
    return len(seen) == len(real) and bool((gaps <= TOLERANCE).all())


def one_session(seed: int) -> FilmGrade:
    """Film the open 20s of a random player, whose mix of aim and weight is not the typical one."""
    random = np.random.default_rng([seed, 4])
    board = random_board(random)
    tilt = math.exp(random.uniform(-0.4, 0.4))
    typical = cs.Player.from_open_twenty(round(random.uniform(0.35, 0.8), 2), board=board)
    player = replace(typical, aim_sd=typical.aim_sd * tilt, speed_sd=typical.speed_sd / tilt)
    film, grade = filmed(seed, staged_practice(player, OPEN_TWENTIES, board, seed))
    try:
        fitted = cs.fit(film, film.shots["colour"].mode()[0], board=board)
        covers = _covers(fitted.table.loc[list(SPREADS)], player)
    except (cs.InputError, KeyError):
        covers = dict.fromkeys(SPREADS, False)
    return grade._replace(covers=grade.covers | covers)


def main() -> bool:
    seeds = range(FIRST_SEED, FIRST_SEED + ROUNDS + SESSIONS)
    with multiprocessing.get_context("spawn").Pool() as pool:
        rounds = pool.map(one_round, seeds[:ROUNDS], 1)
        sessions = pool.map(one_session, seeds[ROUNDS:], 1)
    films = rounds + sessions
    shots = sum(film.shots for film in films)
    found = sum(film.found for film in films)
    false = sum(film.false for film in films)
    right = sum(film.is_right for film in rounds)
    errors = np.vstack([film.errors for film in films])
    place, aim, speed = np.nanquantile(np.abs(errors), (0.5, 0.95), axis=0).T
    covers = {
        name: [film.covers[name] for film in films if name in film.covers]
        for name in (*CONSTANTS, *SPREADS)
    }
    rows = [
        ["Shots found", out_of(found, shots)],
        ["Shots reported that were never played", str(false)],
        [
            "Shots found whose aim and speed were measured",
            out_of(int(np.isfinite(errors[:, 2]).sum()), found),
        ],
        ["Error of place: the median, and 19 in 20", "{:.2f}° and {:.2f}°".format(*place)],
        ["Error of aim", "{:.2f}° and {:.2f}°".format(*aim)],
        ["Error of speed", "{:.1%} and {:.1%}".format(*speed)],
        ["Rounds whose whole record is right", out_of(right, len(rounds))],
        *(
            [f"Intervals of `{name}` that hold the truth", out_of(sum(each), len(each))]
            for name, each in covers.items()
        ),
    ]
    print(manual.table(["", "Found"], rows))
    manual.summarise(
        "rendered-films",
        f"It finds {out_of(found, shots)} shots, and {false} that nobody played. For 19 shots in"
        f" 20, the aim is within {aim[1]:.2f}° and the speed within {speed[1]:.1%}. The whole"
        f" record is right in {out_of(right, len(rounds))} rounds.",
    )
    is_honest = all(0.9 <= np.mean(covers[name]) <= 0.99 for name in ("friction", *SPREADS))
    return bool(found >= 0.98 * shots and right >= 0.9 * len(rounds) and is_honest)


if __name__ == "__main__":
    sys.exit(not main())
