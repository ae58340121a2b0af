"""Shots a second through `simulate` and through pymunk, on the same shots, on one thread. Exits 1 on a miss."""

import math
import sys
import time

import numba
import pandas as pd
import pymunk

import crokistats as cs
from crokistats.game.sight import start_point

CROWD = "20,-60 -45,30 60,45 -70,-25 5,70 130,-90 -140,-60 -60,150 150,110 -220,40 90,-210 10,240"
WORKLOADS = {
    "open": (cs.Position(), cs.Shot(0, 0, 0.85)),
    "takeout": (cs.Position.parse("opp 20,-60"), cs.Shot(0, 4, 1.5)),
    "crowded": (cs.Position.parse(";".join(f"opp {disc}" for disc in CROWD.split())), cs.Shot(0, 2, 2.5)),
}
PLAYER, BOARD = cs.Player(aim_sd=1.1, speed_sd=0.08), cs.Board()
SHOTS, PYMUNK_SHOTS, REPEATS = 500_000, 300, 5
STEP, BLOCK = 0.001, 25  # pymunk is looked at only once in each block of steps
TARGET = 500


class Peer:
    """The board in pymunk, without hole or rules. It is built once, and friction is a pivot joint of limited force."""

    def __init__(self, position: cs.Position) -> None:
        self.space, self.homes = pymunk.Space(), position.discs
        self.space.collision_slop = 0.01
        # pymunk multiplies the coefficients of the two shapes that meet.
        bounce, grip = math.sqrt(BOARD.disc_restitution), math.sqrt(BOARD.disc_friction)
        for centre in BOARD.pegs:
            peg = pymunk.Circle(self.space.static_body, BOARD.peg_radius, centre)
            peg.elasticity, peg.friction = BOARD.peg_restitution / bounce, BOARD.peg_friction / grip
            self.space.add(peg)
        self.bodies = [pymunk.Body(1, BOARD.disc_radius**2 / 2) for _ in range(1 + len(self.homes))]
        for body in self.bodies:
            disc = pymunk.Circle(body, BOARD.disc_radius)
            disc.elasticity, disc.friction = bounce, grip
            friction = pymunk.PivotJoint(self.space.static_body, body, (0, 0), (0, 0))
            friction.max_bias, friction.max_force = 0, BOARD.deceleration
            self.space.add(body, disc, friction)

    def play(self, place: float, aim: float, speed: float) -> tuple[float, float]:
        """Where the shooter ends."""
        for body, home in zip(self.bodies, [start_point(place, BOARD), *self.homes], strict=True):
            body.position, body.velocity, body.angular_velocity = home, (0, 0), 0
        self.bodies[0].velocity = pymunk.Vec2d(0, 1000 * speed).rotated_degrees(place - aim)
        moving = True
        while moving:
            for _ in range(BLOCK):
                self.space.step(STEP)
            moving = False
            for body in self.bodies:
                if body.velocity.length > 0.5:
                    if body.position.length > BOARD.surface_radius:
                        body.velocity = (0, 0)
                    else:
                        moving = True
        return self.bodies[0].position


def race(position: cs.Position, shot: cs.Shot) -> dict[str, float]:
    """The best of several turns each, taken alternately."""
    peer, ours, theirs = Peer(position), math.inf, math.inf
    for _ in range(REPEATS):
        start = time.perf_counter()
        outcomes = cs.simulate(position, shot, PLAYER, n=SHOTS)
        ours = min(ours, (time.perf_counter() - start) / SHOTS)
        same = outcomes[["place", "aim", "speed"]].head(PYMUNK_SHOTS).to_numpy().tolist()
        start = time.perf_counter()
        ends = [peer.play(*row) for row in same]
        theirs = min(theirs, (time.perf_counter() - start) / PYMUNK_SHOTS)
    gaps = pd.Series(map(math.dist, ends, outcomes[["x", "y"]].to_numpy()[:PYMUNK_SHOTS]))
    return {
        "simulate, µs a shot": ours * 1e6,
        "pymunk, µs a shot": theirs * 1e6,
        "times as fast": theirs / ours,
        "median mm between the shooters' ends": gaps.median(),
    }


if __name__ == "__main__":
    numba.set_num_threads(1)
    table = pd.DataFrame({name: race(*workload) for name, workload in WORKLOADS.items()})
    print(table.round(2).to_string())
    sys.exit(int(table.T["times as fast"].min() < TARGET))
