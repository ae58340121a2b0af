"""Make crokistats/engine/hole.csv: what the hole does to a disc, from a 3D rigid-body model in MuJoCo.

    pip install ".[hole]"
    python -m scripts.make_hole_table            # the table; about 20 minutes on two cores
    python -m scripts.make_hole_table --check    # how the skip across depends on the contact's constants

The disc travels along +x and passes `offset` mm to the side of the hole's centre. docs/hole.md has the method.
"""

import argparse
import functools
import itertools
import math
import multiprocessing
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import mujoco
import numpy as np

from crokistats.game.board import DEFAULT_BOARD as BOARD
from crokistats.game.board import GRAVITY
from crokistats.storage import write_atomically

TABLE = Path(__file__).parent.parent / "crokistats" / "engine" / "hole.csv"

STARTS = np.linspace(-1, 1, 5)  # along the path's chord of the tipping circle: -1 enters it, 1 leaves it
OFFSETS = np.linspace(0, BOARD.tipping_radius, 21)
SPEEDS = 4.0 * np.linspace(0, 1, 57) ** 2  # m/s, even in the square root: finest where discs drop
# A rattling disc is chaotic, so a cell is run at these shares of its speed, each with the meshes turned a little.
REPEATS = (1.0, 0.95, 1.05, 0.975, 1.025)

UNIT = 0.1  # model lengths per mm: MuJoCo's collision tolerances suit a disc of size 1, not 0.01
WEDGES = 32
DISC_SIDES = 48
CLEAR = BOARD.hole_radius + BOARD.disc_radius + 1  # mm; no part of a disc this far out is over the hole


class Contact(NamedTuple):
    """MuJoCo's soft contact. The defaults make a dropped disc bounce back at about 0.45 of its speed."""

    time_constant: float = 3e-4
    damping: float = 0.3
    lip_friction: float = 0.4  # the lip and the wall are not waxed
    step: float = 4e-5  # seconds, at the most
    travel: float = 0.012  # mm in one step, at the most: with more, sliding contacts make a fast disc hop
    edge_facets: int = 10


def _mesh(name: str, points: Sequence[tuple[float, float, float]]) -> str:
    """A convex mesh from (radius, angle, height) points."""
    corners = " ".join(f"{UNIT * v:.9f}" for r, a, z in points for v in (r * math.cos(a), r * math.sin(a), z))
    return f'<mesh name="{name}" vertex="{corners}"/>'


@functools.cache
def _model(contact: Contact, turn: float, *, with_hole: bool) -> Any:
    """A disc on a ring of convex wedges around the hole, or on an endless plane."""
    edge, half = BOARD.disc_edge_radius, BOARD.disc_height / 2
    rim = [
        (BOARD.underside_radius + edge * math.sin(t), (side + turn) * math.tau / DISC_SIDES, up * height)
        for side in range(DISC_SIDES)
        for t in np.linspace(0, math.pi / 2, contact.edge_facets + 1)
        for height in [half - edge + edge * math.cos(t)]
        for up in (-1, 1)
    ]
    corner = 2 * BOARD.hole_radius / (1 + math.cos(math.pi / WEDGES))  # the polygon straddles the circle
    # The lip is a second ring, a hair further in and lower, so that only a disc that has tipped touches it.
    rings = [((corner, 70), 0, BOARD.friction), ((corner - 0.04, corner + 1), -0.006, contact.lip_friction)]
    meshes, geoms = [_mesh("disc", rim)], []
    for (radii, top, friction), k in itertools.product(rings, range(WEDGES if with_hole else 0)):
        corners = itertools.product(radii, (k + turn - 0.5, k + turn + 0.5), (top, -12))
        geoms.append(f'<geom type="mesh" mesh="wedge{len(meshes)}" friction="{friction} 0 0"/>')
        meshes.append(_mesh(f"wedge{len(meshes)}", [(r, side * math.tau / WEDGES, z) for r, side, z in corners]))
    return mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <option timestep="{contact.step}" gravity="0 0 {-GRAVITY * UNIT}" cone="elliptic"/>
          <default><geom friction="{BOARD.friction} 0 0" density="0.7" solimp="0.99 0.99 0.001"
                         solref="{contact.time_constant} {contact.damping}"/></default>
          <asset>{"".join(meshes)}</asset>
          <worldbody>
            {"".join(geoms)}
            <geom type="plane" size="0 0 1" pos="0 0 {-BOARD.hole_depth * UNIT * with_hole}"/>
            <body><freejoint/><geom type="mesh" mesh="disc"/></body>
          </worldbody>
        </mujoco>""")


def _slide_on(contact: Contact, turn: float, leaving: Any) -> complex:
    """Where a disc that has cleared the hole stops: let it land and settle, and then friction is exact."""
    plane = _model(contact, turn, with_hole=False)
    data = mujoco.MjData(plane)
    data.qpos[:], data.qvel[:] = leaving.qpos, leaving.qvel
    mujoco.mj_step(plane, data, round(0.15 / contact.step))
    velocity = complex(*data.qvel[:2]) / UNIT
    return complex(*data.qpos[:2]) / UNIT + velocity * abs(velocity) / (2 * BOARD.deceleration)


def rest(contact: Contact, turn: float, along: float, offset: float, speed: float) -> complex | None:
    """Where a level disc started at (`along`, `offset`) mm at `speed` m/s stops; None if it drops."""
    model = _model(contact, turn, with_hole=True)
    data = mujoco.MjData(model)
    data.qpos[:3] = UNIT * along, UNIT * offset, UNIT * BOARD.disc_height / 2
    data.qvel[0] = UNIT * speed * 1000
    still_looks, moving = 0, speed * 1000
    while data.time < 0.8 and still_looks < 20:
        model.opt.timestep = min(contact.step, contact.travel / max(moving, 1))
        mujoco.mj_step(model, data, round(0.002 / model.opt.timestep))
        sunk = BOARD.disc_height / 2 - data.qpos[2] / UNIT
        moving = float(np.linalg.norm(data.qvel[:3])) / UNIT
        if sunk > 0.8 * BOARD.hole_depth and moving < 100:
            return None
        if math.hypot(*data.qpos[:2]) / UNIT > CLEAR:
            return _slide_on(contact, turn, data)
        still_looks = still_looks + 1 if moving < 1.5 and np.linalg.norm(data.qvel[3:]) < 0.15 else 0
    point = complex(*data.qpos[:2]) / UNIT
    return point if abs(point) > BOARD.flat_radius else None


def _repeated(contact: Contact, along: float, offset: float, speed: float, count: int = 5) -> tuple[float, complex]:
    """The share of the repeats that drop, and the middle one of the others' resting points."""
    ends = [rest(contact, k / len(REPEATS), along, offset, speed * share) for k, share in enumerate(REPEATS[:count])]
    out = sorted((end for end in ends if end is not None), key=abs)
    return 1 - len(out) / count, out[len(out) // 2] if out else 0j


def _row(cell: tuple[float, float, float]) -> str:
    start, offset, speed = cell
    half_chord = math.sqrt(max(BOARD.tipping_radius**2 - offset**2, 0))
    drops, end = _repeated(Contact(), start * half_chord, offset, speed, {-1: 5, 1: 1}.get(int(start), 3))
    if offset == 0:  # a dead-centre path has no side to leave on
        end = math.copysign(abs(end), end.real)
    return f"{start:g},{offset:.4f},{speed:.6f},{drops:.2f},{end.real:.2f},{end.imag:.2f}"


def make_table() -> None:
    cells = list(itertools.product(STARTS, OFFSETS, SPEEDS))
    rows = []
    with multiprocessing.Pool() as pool:
        for row in pool.imap(_row, cells, chunksize=8):
            rows.append(row)
            print(f"\r{len(rows)} of {len(cells)} cells", end="", flush=True)
    head = [
        f"# Made by scripts/make_hole_table.py with MuJoCo {mujoco.__version__}, for the default Board.",
        "# start,offset_mm,speed_m_s,drops,rest_along_mm,rest_across_mm",
    ]
    write_atomically(TABLE, "\n".join([*head, *rows, ""]).encode())
    print(f"\nWrote {TABLE}")


def check_contact() -> None:
    """Print the share of its speed that a dead-centre disc keeps, for other contacts, steps and meshes."""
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
            _, end = _repeated(Contact()._replace(**change), -BOARD.tipping_radius, 0, entry)
            kept.append(math.sqrt(2 * BOARD.deceleration * abs(end)) / 1000 / speed)
        print(*(f"{share:.2f}" for share in kept), change or "as shipped")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the table of the hole's response.")
    parser.add_argument("--check", action="store_true", help="vary the contact instead of making the table")
    (check_contact if parser.parse_args().check else make_table)()
