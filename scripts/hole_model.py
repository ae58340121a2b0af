"""A 3D rigid-body model of a disc that meets the hole, in MuJoCo. It needs the extra `hole`.

The disc travels along +x and passes `offset` mm to the side of the hole's centre. It is a mesh
with a rounded rim, and the board is a ring of wedges.

The lip's friction was chosen to agree with two other 3D models of the hole, whose ranges are in
tests/engine/physics/test_hole.py. With 0.1 there, a disc skips across much faster and never leans.
None of the three is a measurement: film has shown only that two slow discs drop as the table says.
"""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import mujoco
import numpy as np

from crokistats.game.board import DEFAULT_BOARD as BOARD  # for its sizes
from crokistats.game.board import GRAVITY

UNIT = 0.1  # model lengths per mm: MuJoCo's collision tolerances suit a disc of size 1, not 0.01
WEDGES = 32
DISC_SIDES = 48
# No part of a disc is over the hole when its centre is so many mm out.
CLEAR = BOARD.hole_radius + BOARD.disc_radius + 1


class Contact(NamedTuple):
    """MuJoCo's soft contact.

    The defaults make a dropped disc bounce back at about 0.45 of its speed.
    """

    friction: float  # of the playing surface
    time_constant: float = 3e-4
    damping: float = 0.3
    lip_friction: float = 0.4  # The lip and the wall are not waxed.
    step: float = 4e-5  # seconds, at the most
    # A disc goes at most so many mm in one step. With more, sliding contacts make a fast disc hop.
    travel: float = 0.012
    edge_facets: int = 10


def _mesh(name: str, points: Sequence[tuple[float, float, float]]) -> str:
    """Return the XML of a convex mesh, from points given by radius, angle and height."""
    corners = " ".join(
        f"{UNIT * v:.9f}" for r, a, z in points for v in (r * math.cos(a), r * math.sin(a), z)
    )
    return f'<mesh name="{name}" vertex="{corners}"/>'


@functools.cache
def _model(contact: Contact, turn: float, *, with_hole: bool) -> Any:
    """Return the model of a disc on a ring of wedges around the hole, or on an endless plane.

    `turn` rotates the meshes by that share of one facet.
    """
    edge, half = BOARD.disc_edge_radius, BOARD.disc_height / 2
    rim = [
        (
            BOARD.underside_radius + edge * math.sin(t),
            (side + turn) * math.tau / DISC_SIDES,
            up * height,
        )
        for side in range(DISC_SIDES)
        for t in np.linspace(0, math.pi / 2, contact.edge_facets + 1)
        for height in [half - edge + edge * math.cos(t)]
        for up in (-1, 1)
    ]
    # The hole is a polygon, whose corners are as far outside the circle as its sides are inside.
    corner = 2 * BOARD.hole_radius / (1 + math.cos(math.pi / WEDGES))
    # The lip is a second ring, a hair further in and lower, so that only a disc that has tipped
    # touches it.
    rings = [
        ((corner, 70), 0, contact.friction),
        ((corner - 0.04, corner + 1), -0.006, contact.lip_friction),
    ]
    meshes, geoms = [_mesh("disc", rim)], []
    for (radii, top, friction), k in itertools.product(rings, range(WEDGES if with_hole else 0)):
        corners = itertools.product(radii, (k + turn - 0.5, k + turn + 0.5), (top, -12))
        geoms.append(f'<geom type="mesh" mesh="wedge{len(meshes)}" friction="{friction} 0 0"/>')
        meshes.append(
            _mesh(
                f"wedge{len(meshes)}", [(r, side * math.tau / WEDGES, z) for r, side, z in corners]
            )
        )
    return mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <option timestep="{contact.step}" gravity="0 0 {-GRAVITY * UNIT}" cone="elliptic"/>
          <default><geom friction="{contact.friction} 0 0" density="0.7" solimp="0.99 0.99 0.001"
                         solref="{contact.time_constant} {contact.damping}"/></default>
          <asset>{"".join(meshes)}</asset>
          <worldbody>
            {"".join(geoms)}
            <geom type="plane" size="0 0 1" pos="0 0 {-BOARD.hole_depth * UNIT * with_hole}"/>
            <body><freejoint/><geom type="mesh" mesh="disc"/></body>
          </worldbody>
        </mujoco>""")


def _slide_on(contact: Contact, turn: float, leaving: Any) -> complex:
    """Return where a disc stops that has cleared the hole.

    It is simulated until it has landed and settled. The rest of its slide is worked out exactly.
    """
    plane = _model(contact, turn, with_hole=False)
    data = mujoco.MjData(plane)
    data.qpos[:], data.qvel[:] = leaving.qpos, leaving.qvel
    mujoco.mj_step(plane, data, round(0.15 / contact.step))
    velocity = complex(*data.qvel[:2]) / UNIT
    return complex(*data.qpos[:2]) / UNIT + velocity * abs(velocity) / (
        2 * contact.friction * GRAVITY
    )


def rest(
    contact: Contact, turn: float, along: float, offset: float, speed: float
) -> complex | None:
    """Return where a level disc stops, or None if it drops.

    It starts at (`along`, `offset`) mm, at `speed` m/s.
    """
    model = _model(contact, turn, with_hole=True)
    data = mujoco.MjData(model)
    data.qpos[:3] = UNIT * along, UNIT * offset, UNIT * BOARD.disc_height / 2
    data.qvel[0] = UNIT * speed * 1000
    still_looks, moving = 0, speed * 1000
    # A slick board takes longer to stop a disc.
    while data.time < 0.8 * math.sqrt(0.1 / contact.friction) and still_looks < 20:
        model.opt.timestep = min(contact.step, contact.travel / max(moving, 1))
        mujoco.mj_step(model, data, round(0.002 / model.opt.timestep))
        sunk = BOARD.disc_height / 2 - data.qpos[2] / UNIT
        moving = float(np.linalg.norm(data.qvel[:3])) / UNIT
        if sunk > 0.8 * BOARD.hole_depth and moving < 100:
            return None
        if math.hypot(*data.qpos[:2]) / UNIT > CLEAR:
            return _slide_on(contact, turn, data)
        still_looks = (
            still_looks + 1 if moving < 1.5 and np.linalg.norm(data.qvel[3:]) < 0.15 else 0
        )
    point = complex(*data.qpos[:2]) / UNIT
    return point if abs(point) > BOARD.flat_radius else None
