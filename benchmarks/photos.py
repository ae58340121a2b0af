"""How well photos are read: rendered ones, and the real ones if their folder is given.

Exits 1 on a miss.

python -m benchmarks.photos [FOLDER]

The real photos' labels are model-labelled and good to 2 to 7 mm, so an error there is as much the
label's as the reader's. The renderer's hands were improved after those photos had been seen. The
share that outlines alone read rightly is printed too, since the network ships only because it beats
that.
"""

import json
import multiprocessing
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.statistics.intervals import share_from_count
from crokistats.camera.discs.patches import at_working_size
from crokistats.camera.discs.proposals import outline_strength
from crokistats.camera.geometry import Array, distances_to_nearest, lengths
from crokistats.camera.overhead import Rectifier, cell_centres
from crokistats.camera.photo import picture_and_view
from crokistats.camera.pixels import peaks
from crokistats.camera.view import CameraView
from scripts.rendering.photos import random_photo, random_studio

# The reader was tuned on lower seeds, and its network was trained on higher ones.
FIRST_SEED = 50_000
PHOTOS = 500
TOLERANCE = 6.0  # mm; a disc that is found within this of its label is right
BESIDE = 25.0  # mm; a disc that is found within this of a label is taken to be that disc
THRESHOLDS = np.arange(0.4, 0.9, 0.02)  # of an outline's strength
_QUARTER_TURN = np.array([(0, -1), (1, 0)])


class GroundTruth(NamedTuple):
    """The discs that a photo really has.

    Attributes:
        centres, colours: Each disc's centre in mm, and any label of its colour.
        optional: The centres of discs that may be found or not.
        tolerance: How far a found disc may be from its centre, in mm.
        any_seat: Whether a seat beside mine is as near the picture's bottom, and so will do.
    """

    centres: Any
    colours: Sequence[Any]
    optional: Any = ()
    tolerance: float = TOLERANCE
    any_seat: bool = False


class PhotoGrade(NamedTuple):
    """A reading against the ground truth.

    Attributes:
        errors, doubts: The true and the stated error of each disc that was found, in mm.
        by_outlines: Whether geometry alone finds the right discs, at each of `THRESHOLDS`.
    """

    is_right: bool
    is_sure: bool
    errors: Array = np.zeros(0)
    doubts: Array = np.zeros(0)
    by_outlines: Array = np.zeros(len(THRESHOLDS), bool)


REFUSED = PhotoGrade(is_right=False, is_sure=False)


def graded(discs: pd.DataFrame, truth: GroundTruth, is_sure: bool = False) -> PhotoGrade:
    """Return the grade of a table like `Photo.discs`, from the best seat that is allowed.

    It is wholly right if it has each disc, no other, and one word for each colour.
    """
    turns = (0, 1, 3) if truth.any_seat else (0,)
    grades = [_graded_when_turned(discs, truth, is_sure, turn) for turn in turns]
    return max(grades, key=lambda grade: (grade.is_right, len(grade.errors)))


def _graded_when_turned(
    discs: pd.DataFrame, truth: GroundTruth, is_sure: bool, quarter_turns: int
) -> PhotoGrade:
    found = discs[["x", "y"]].to_numpy() @ np.linalg.matrix_power(_QUARTER_TURN, quarter_turns)
    gaps = lengths(found[:, None] - np.reshape(truth.centres, (-1, 2)))
    rows, labels = linear_sum_assignment(gaps.clip(max=2 * BESIDE))
    is_match = gaps[rows, labels] < BESIDE
    rows = rows[is_match]
    labels = labels[is_match]
    errors = gaps[rows, labels]
    has_each = len(rows) == len(truth.centres) and (errors <= truth.tolerance).all()

    unmatched = np.delete(found, rows, axis=0)
    optional = np.reshape(truth.optional, (-1, 2))
    has_no_other = (distances_to_nearest(unmatched, optional) < BESIDE).all()

    words = discs["colour"].to_numpy()[rows]
    colours = [truth.colours[label] for label in labels]
    pairings = set(zip(words, colours, strict=True))
    is_one_to_one = len(pairings) == len(set(words)) == len(set(colours))
    is_right = bool(has_each and has_no_other and is_one_to_one)
    return PhotoGrade(is_right, is_sure, errors, discs["doubt"].to_numpy()[rows])


def rendered(seed: int) -> PhotoGrade:
    """Return the grade of one random rendered photo."""
    scene = random_photo(random_studio(seed))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        path.write_bytes(scene.jpeg)
        try:
            photo = cs.read_photo(path)
        except cs.InputError:
            return REFUSED
    any_seat = _is_seat_unclear(scene.studio.view)
    truth = GroundTruth(scene.centres, scene.sides.tolist(), scene.optional, any_seat=any_seat)
    grade = graded(photo.discs, truth, photo.sure)
    return grade._replace(by_outlines=right_by_outlines(photo, truth))


def _is_seat_unclear(view: CameraView) -> bool:
    """Return whether a seat beside mine is lower in the picture, or very nearly as low."""
    mine = (0, -300)
    is_another_lower = lengths(view.from_side("bottom").to_pixels(mine) - view.to_pixels(mine)) > 1
    _, next_lowest, lowest = np.sort(view.to_pixels([mine, (300, 0), (-300, 0)])[:, 1])
    return bool(is_another_lower or lowest - next_lowest < 5)


def right_by_outlines(photo: cs.Photo, truth: GroundTruth) -> Array:
    """Return whether the peaks of outline, clear of the hole and the pegs, are the discs.

    There is an answer for each of `THRESHOLDS`. Colours are not asked for.
    """
    picture, view = at_working_size(*picture_and_view(photo))
    strength = outline_strength(Rectifier(view).overhead(picture), view)
    fixtures = np.array([(0, 0), *cs.Board().pegs])
    without_colours = truth._replace(colours=[""] * len(truth.centres))
    are_right = []
    for threshold in THRESHOLDS:
        found = cell_centres(peaks(strength, spacing=12, threshold=threshold, most=40))
        found = found[distances_to_nearest(found, fixtures) > 14]
        discs = pd.DataFrame(found, columns=["x", "y"]).assign(colour="", doubt=0)
        are_right.append(graded(discs, without_colours).is_right)
    return np.array(are_right)


def real(folder: Path, label: dict[str, Any]) -> PhotoGrade:
    """Return the grade of one real photo."""
    try:
        photo = cs.read_photo(folder / label["file"])
    except cs.InputError:
        return REFUSED
    if label.get("refuse"):
        return PhotoGrade(is_right=False, is_sure=photo.sure)
    optional = [(disc["x"], disc["y"]) for disc in label["at_hand"]]
    if label["in_hole"]:
        optional.append((0, 0))
    truth = GroundTruth(
        centres=[(disc["x"], disc["y"]) for disc in label["discs"]],
        colours=[disc["colour"] for disc in label["discs"]],
        optional=optional,
        tolerance=max(TOLERANCE, 2 * label["error_mm"]),
        any_seat=label["seat_near_tie"],
    )
    return graded(photo.discs, truth, photo.sure)


def labels_in(folder: Path) -> list[dict[str, Any]]:
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def out_of(count: int, total: int) -> str:
    """Return a count with the 95% interval of its share, such as `9 of 10 (59–99%)`."""
    _, low, high, _ = share_from_count(count, total)
    return f"{count:,} of {total:,} ({np.floor(100 * low):.0f}–{np.ceil(100 * high):.0f}%)"


def _errors_and_doubts(grades: Sequence[PhotoGrade]) -> tuple[Array, Array]:
    errors = np.concatenate([grade.errors for grade in grades])
    doubts = np.concatenate([grade.doubts for grade in grades])
    return errors, doubts


def row(name: str, grades: Sequence[PhotoGrade]) -> list[str]:
    errors, doubts = _errors_and_doubts(grades)
    sure = [grade for grade in grades if grade.is_sure]
    return [
        name,
        out_of(sum(grade.is_right for grade in grades), len(grades)),
        f"{sum(not grade.is_right for grade in sure)} of {len(sure)}",
        f"{np.median(errors):.1f} mm",
        out_of(int((errors <= doubts).sum()), len(errors)),
    ]


HEADER = [
    "",
    "Wholly right",
    "Wrong, of those called sure",
    "Median error of a disc",
    "Discs within their `doubt`",
]


def publish_rendered() -> bool:
    """Publish the grades of the rendered photos, and return whether they meet their targets."""
    with multiprocessing.Pool() as pool:
        grades = pool.map(rendered, range(FIRST_SEED, FIRST_SEED + PHOTOS), chunksize=10)
    right_by_threshold = np.sum([grade.by_outlines for grade in grades], axis=0)
    words = (
        "By outlines alone, without the network, the discs are right in "
        f"{out_of(int(right_by_threshold.max()), PHOTOS)}, at the best threshold."
    )
    cells = row("From 30° and above", grades)
    print(manual.table(HEADER, [cells]), words, sep="\n\n")
    _, right, surely_wrong, *_ = cells
    manual.summarise(
        "rendered-photos",
        f"Of rendered photos from 30° and above, {right} are wholly right, and {surely_wrong} that"
        " are called sure are wrong.",
    )
    errors, doubts = _errors_and_doubts(grades)
    is_accurate = np.mean([grade.is_right for grade in grades]) >= 0.97 and np.median(errors) < 1.5
    is_calibrated = 0.9 <= (errors <= doubts).mean() <= 0.99
    return bool(is_accurate and is_calibrated)


def publish_real(folder: Path) -> None:
    """Publish the grades of the real photos in a folder."""
    labels = labels_in(folder)
    groups = {"Overhead, or from a seat": ("overhead", "seat"), "From under 30°": ("low",)}
    rows = [
        row(name, [real(folder, label) for label in labels if label.get("view") in views])
        for name, views in groups.items()
    ]
    refused = [real(folder, label) is REFUSED for label in labels if label.get("refuse")]
    words = f"Of the {len(refused)} pictures that should be refused, {sum(refused)} are."
    manual.publish("real-photos", f"{manual.table(HEADER, rows)}\n\n{words}", manual.ACCURACY)


def main() -> bool:
    are_targets_met = publish_rendered()
    for folder in sys.argv[1:]:
        publish_real(Path(folder))
    return are_targets_met


if __name__ == "__main__":
    sys.exit(not main())
