"""Make crokistats/engine/physics/hole.csv: what the hole does to a disc, from the 3D model.

pip install ".[hole]"
python -m scripts.make_hole_table            # make the table: about an hour on two cores
python -m scripts.make_hole_table --check    # see how much the contact's constants matter

A cell is a friction, a start along the path, an offset and a speed. The starts cover a leaner, and
a disc that is struck while over the hole. A cell records the share of its runs that dropped, and
where the middle one of the others stopped.

On another board, the table of the nearest friction is entered with the speed at the hole, and the
slides before and after are that board's. Lengths are scaled by the tipping radius, and speeds by
its square root.
"""

import argparse
import itertools
import math
import multiprocessing

import mujoco
import numpy as np

from crokistats.game.board import DEFAULT_BOARD as BOARD
from scripts import stamps
from scripts.hole_model import Contact, rest

# A board takes the nearest of these, and `benchmarks.hole` shows that they are enough.
FRICTIONS = (0.026, 0.1, 0.15)
# Starts run along the path's chord of the tipping circle: -1 enters it, and 1 leaves it.
STARTS = np.linspace(-1, 1, 5)
OFFSETS = np.linspace(0, BOARD.tipping_radius, 21)
SPEEDS = 4.0 * np.linspace(0, 1, 57) ** 2  # m/s, even in the square root: finest where discs drop
# A rattling disc is chaotic, so a cell is run at these shares of its speed, each with the meshes
# turned a little.
REPEATS = (1.0, 0.95, 1.05, 0.975, 1.025)


def _repeated(
    contact: Contact, along: float, offset: float, speed: float, count: int = 5
) -> tuple[float, complex]:
    """Return the share of the repeats that drop, and the median resting point of the others."""
    ends = [
        rest(contact, k / len(REPEATS), along, offset, speed * share)
        for k, share in enumerate(REPEATS[:count])
    ]
    out = sorted((end for end in ends if end is not None), key=abs)
    return 1 - len(out) / count, out[len(out) // 2] if out else 0j


def _row(cell: tuple[float, float, float, float]) -> str:
    """Return the table's line for one cell.

    A disc that enters the circle is run five times, one that leaves it once, and any other three
    times.
    """
    friction, start, offset, speed = cell
    half_chord = math.sqrt(max(BOARD.tipping_radius**2 - offset**2, 0))
    drops, end = _repeated(
        Contact(friction), start * half_chord, offset, speed, {-1: 5, 1: 1}.get(int(start), 3)
    )
    if offset == 0:  # A dead-centre path has no side to leave on.
        end = math.copysign(abs(end), end.real)
    return (
        f"{friction:g},{start:g},{offset:.4f},{speed:.6f},{drops:.2f},{end.real:.2f},{end.imag:.2f}"
    )


def make_table() -> None:
    """Run every cell on all cores, and write and stamp the table."""
    cells = list(itertools.product(FRICTIONS, STARTS, OFFSETS, SPEEDS))
    rows = []
    with multiprocessing.Pool() as pool:
        for row in pool.imap(_row, cells, chunksize=8):
            rows.append(row)
            print(f"\r{len(rows)} of {len(cells)} cells", end="", flush=True)
    head = [
        f"# Made by scripts/make_hole_table.py with MuJoCo {mujoco.__version__}, "
        "for the default Board's sizes.",
        "# friction,start,offset_mm,speed_m_s,drops,rest_along_mm,rest_across_mm",
    ]
    stamps.write_table(stamps.HOLE, "\n".join([*head, *rows, ""]).encode())
    print(f"\nWrote {stamps.HOLE}")


def check_contact() -> None:
    """Print the share of its speed that a dead-centre disc keeps, as the model is varied."""
    speeds = (1.0, 1.5, 2.0)
    print("share kept at", *speeds, "m/s")
    for change in (
        {},
        {"lip_friction": 0.1},
        {"lip_friction": 0.3},
        {"lip_friction": 0.5},
        {"damping": 1.0},
        {"damping": 0.1, "time_constant": 8e-4},
        {"step": 1e-5, "travel": 0.004},
        {"edge_facets": 20},
    ):
        kept = []
        for speed in speeds:
            entry = math.sqrt(speed**2 + 2 * BOARD.deceleration * BOARD.tipping_radius / 1e6)
            _, end = _repeated(
                Contact(BOARD.friction)._replace(**change), -BOARD.tipping_radius, 0, entry
            )
            kept.append(math.sqrt(2 * BOARD.deceleration * abs(end)) / 1000 / speed)
        print(*(f"{share:.2f}" for share in kept), change or "as shipped")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the table of the hole's response.")
    parser.add_argument(
        "--check", action="store_true", help="vary the contact instead of making the table"
    )
    (check_contact if parser.parse_args().check else make_table)()
