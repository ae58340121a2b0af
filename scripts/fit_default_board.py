"""Fit the default board's five constants to the filmed shots, and write them into docs/model.md.

    python -m scripts.fit_default_board    # about twenty minutes on two cores

The unknowns are the five constants and, for each shot, its place, aim, speed and starting time and
where the struck disc lay. The evidence is both discs' tracks, and where a struck disc came to rest.
The hole plays no part, so that both shots drop is a check on it. The tracks are not corrected for a
disc's height, the pegs are taken to be where the standard puts them, and discs do not spin. The
draws come from emcee (Foreman-Mackey and others, 2013), and the intervals pool `ERROR_MODELS`.

For `Board()`, the two grips are held at their pooled medians and the other three are fitted by
least squares. They are copied into `Board` by hand, and a test compares the two.

It also prints a fit in which the soft hit, at about 0.2 m/s, and the firm one, at about 0.75, each
have a restitution. The soft one comes out deader, but the model keeps one restitution: there is
only one hit of each kind, so spin or the cut could be the cause, and one restitution replays both
shots about as closely as the tracks are known.
"""

import math
import multiprocessing
from dataclasses import replace
from typing import NamedTuple

import emcee
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.distance import cdist

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.play import play_in
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene
from crokistats.game.board import PHYSICS
from crokistats.game.setting import Setting
from scripts.filmed_shots import FRAME, LabelledShot, filmed_shots

# Before the film, each constant is taken to be equally likely anywhere in its range.
PRIOR_RANGES = {
    "friction": (0.01, 0.15),
    "disc_restitution": (0.3, 1.0),
    "peg_restitution": (0.3, 1.0),
    "disc_friction": (0.0, 0.5),
    "peg_friction": (0.0, 0.5),
}
WALKERS = 64
WARM_UP = 2000
STEPS = 3000
# The search for the best constants has many starts, since a contact made or missed is a cliff.
_STARTS = 20
_CORRELATION_LENGTH = 100.0  # mm across the board, over which points share an error
_EXACT = 0.05  # mm; the standard deviation of a point that is taken as exact
# Where the search starts for the five constants, and how widely it scatters those and each shot's
# own unknowns.
_FIRST_GUESS = (0.026, 0.78, 0.85, 0.05, 0.2)
_FIRST_SCATTER = (0.002, 0.03, 0.02, 0.015, 0.06)
_SHOT_SCATTER = (0.1, 0.1, 0.005, 0.002, _EXACT, _EXACT)


class ErrorModel(NamedTuple):
    """How the tracks' 2 mm of error is made up.

    Attributes:
        own: The standard deviation of each point's own error, in mm along each axis.
        shared: That of the error which nearby points share, from the lens and a disc's height. More
            frames do not average it away.
        exact_position: Whether the struck disc lay exactly where it was seen before the shot.
    """

    own: float
    shared: float
    exact_position: bool


# Two shots cannot tell which is right, and the estimates depend on it. So the three count alike.
ERROR_MODELS = {
    "Each frame errs alone": ErrorModel(1.4, 0.0, True),
    "… and so does the resting disc": ErrorModel(1.4, 0.0, False),
    "Nearby points err together": ErrorModel(0.6, 1.3, False),
}


class ShotLikelihood:
    """How likely one shot's tracks are.

    Its unknowns are its place, aim and speed, the time of its flick, and the struck disc's x and y.
    """

    def __init__(self, filmed: LabelledShot, errors: ErrorModel) -> None:
        self._filmed = filmed
        self._seen = np.vstack([filmed.position.theirs[0], filmed.seen])
        self.first_guess = np.append(filmed.rough_stroke, filmed.position.theirs[0])
        covariance = errors.shared**2 * np.exp(-cdist(self._seen, self._seen) / _CORRELATION_LENGTH)
        covariance += errors.own**2 * np.eye(len(covariance))
        if errors.exact_position:
            covariance[0, 0] = _EXACT**2
        self._whitening = np.linalg.inv(np.linalg.cholesky(covariance))
        # A new Scene for each of a million boards would take hours, so this one's records are
        # changed in place.
        self._scene = Scene(filmed.position, Setting(cs.Board()), hides=False)
        self._scene.setup = self._scene.setup.copy()  # type: ignore[attr-defined]
        self._struck_slot = 1 + self._scene.order.index(len(filmed.position.mine))

    def log(self, board: cs.Board, unknowns: Floats) -> float:
        """Return the log-likelihood, up to a constant."""
        _, _, speed, start, _, _ = unknowns
        if abs(start) > 1.5 * FRAME or np.abs(unknowns - self.first_guess).max() > 8 or speed <= 0:
            return -math.inf
        return -float(np.square(self.residuals(board, unknowns)).sum()) / 2

    def residuals(self, board: cs.Board, unknowns: Floats) -> Floats:
        """Return errors that are independent standard normals, if the arguments are right."""
        place, aim, speed, start, x, y = unknowns
        scene = self._scene
        scene.board = board
        scene.position = cs.Position(scene.position.mine, [(x, y), *scene.position.theirs[1:]])
        for name in ("deceleration", *PHYSICS[1:]):
            setattr(scene.setup, name, getattr(board, name))
        scene.world.home_x[self._struck_slot] = x
        scene.world.home_y[self._struck_slot] = y
        simulated = self._filmed.simulated(play_in(scene, cs.Shot(place, aim, speed)), start)
        errors = np.vstack([(x, y), simulated]) - self._seen
        return np.ravel(self._whitening @ errors)


def best_board(disc_friction: float, peg_friction: float) -> cs.Board:
    """Return the board with these grips whose friction and bounces best follow the tracks.

    They are fitted by least squares. Each constant's own median would not do: they trade against
    each other, and five medians fit worse together.
    """
    errors = ERROR_MODELS["Each frame errs alone"]
    shots = [ShotLikelihood(filmed, errors) for filmed in filmed_shots()]

    # A point of the search has the three constants, and then each shot's unknowns.
    def board_at(point: Floats) -> cs.Board:
        constants = [*point[:3], disc_friction, peg_friction]
        return cs.Board(**dict(zip(PHYSICS, constants, strict=True)))

    def residuals(point: Floats) -> Floats:
        board = board_at(point)
        pairs = zip(shots, point[3:].reshape(len(shots), -1), strict=True)
        return np.concatenate([shot.residuals(board, unknowns) for shot, unknowns in pairs])

    guess = np.concatenate([_FIRST_GUESS[:3], *(shot.first_guess for shot in shots)])
    scatter = np.concatenate([_FIRST_SCATTER[:3], np.tile(_SHOT_SCATTER, len(shots))])
    reach = scatter * np.where(np.arange(len(guess)) < 3, 5, 50)
    starts = guess + scatter * np.random.default_rng(0).standard_normal((_STARTS, len(guess)))
    fits = [
        least_squares(residuals, start, bounds=(guess - reach, guess + reach), x_scale=scatter)
        for start in starts
    ]
    friction, *bounces = min(fits, key=lambda fit: fit.cost).x[:3]
    return board_at(np.array([round(friction, 3), *np.round(bounces, 2)]))


def posterior(errors: ErrorModel, bounce_varies: bool) -> Floats:
    """Return draws of the five constants from their posterior, by ensemble MCMC.

    If `bounce_varies`, a sixth column is the discs' restitution in the firm hit.
    """
    soft, firm = (ShotLikelihood(filmed, errors) for filmed in filmed_shots())
    columns = list(range(len(PHYSICS)))
    if bounce_varies:
        columns.append(PHYSICS.index("disc_restitution"))
    least, most = np.array(list(PRIOR_RANGES.values()))[columns].T

    def log_density(point: Floats) -> float:
        constants = point[: len(columns)]
        shots = point[len(columns) :].reshape(2, -1)
        if ((constants < least) | (constants > most)).any():
            return -math.inf
        board = cs.Board(**dict(zip(PHYSICS, constants, strict=False)))
        firm_board = replace(board, disc_restitution=constants[-1]) if bounce_varies else board
        return soft.log(board, shots[0]) + firm.log(firm_board, shots[1])

    guess = np.concatenate([np.take(_FIRST_GUESS, columns), soft.first_guess, firm.first_guess])
    scatter = np.concatenate([np.take(_FIRST_SCATTER, columns), _SHOT_SCATTER, _SHOT_SCATTER])
    random = np.random.RandomState(0)
    sampler = emcee.EnsembleSampler(WALKERS, len(guess), log_density, moves=emcee.moves.DEMove())
    sampler.random_state = random.get_state()
    starts = guess + scatter * random.standard_normal((WALKERS, len(guess)))
    warm = sampler.run_mcmc(starts, WARM_UP // 2)
    # A walker that began on the wrong side of a contact never crosses back, so the worse half
    # restart from the better.
    better = warm.coords[np.argsort(-warm.log_prob)[: WALKERS // 2]].repeat(2, axis=0)
    sampler.reset()
    restarts = better + 1e-3 * scatter * random.standard_normal(better.shape)
    sampler.run_mcmc(restarts, WARM_UP // 2 + STEPS)
    chain: Floats = sampler.get_chain(discard=WARM_UP // 2)[..., : len(columns)]
    effective_size = chain[..., 0].size / emcee.autocorr.integrated_time(chain, quiet=True).max()
    print(f"The draws are worth {effective_size:.0f} independent ones.", flush=True)
    return chain.reshape(-1, len(columns))


def with_interval(draws: Floats, digits: int = 2) -> str:
    """Return the median of some draws, with their central 95% interval."""
    median, low, high = np.quantile(draws, (0.5, 0.025, 0.975))
    return f"{median:z.{digits}f} ({low:z.{digits}f} to {high:z.{digits}f})"


def table(quantities: dict[str, list[Floats]]) -> str:
    """Return a table with a row for each quantity, from its draws under each error model."""
    rows = []
    for name, by_model in quantities.items():
        digits = 3 if name == "`friction`" else 2
        columns = [np.concatenate(by_model), *by_model]
        rows.append([name, *(with_interval(draws, digits) for draws in columns)])
    return manual.table(["", "All three together", *ERROR_MODELS], rows)


def write_estimates(board: cs.Board, draws: Floats) -> None:
    """Publish the board's constants, each with the central 95% of its column of `draws`."""
    rows = []
    for name, (low, high) in zip(
        PHYSICS, np.quantile(draws, (0.025, 0.975), axis=0).T, strict=True
    ):
        digits = 3 if name == "friction" else 2
        interval = f"{low:.{digits}f} to {high:.{digits}f}"
        rows.append([f"`{name}`", f"{getattr(board, name):g}", interval])
    header = ["Constant", "`Board()`", "95% interval"]
    manual.publish("constants", manual.table(header, rows), manual.MODEL)


def main() -> None:
    jobs = [(errors, varies) for varies in (False, True) for errors in ERROR_MODELS.values()]
    with multiprocessing.Pool() as pool:
        fits = pool.starmap(posterior, jobs)
    one_bounce = fits[: len(ERROR_MODELS)]
    two_bounces = fits[len(ERROR_MODELS) :]
    constants = {
        f"`{name}`": [draws[:, column] for draws in one_bounce]
        for column, name in enumerate(PHYSICS)
    }
    print(table(constants))
    disc_friction, peg_friction = np.median(np.concatenate(one_bounce)[:, 3:], axis=0).round(2)
    write_estimates(best_board(disc_friction, peg_friction), np.concatenate(one_bounce))

    soft = [draws[:, PHYSICS.index("disc_restitution")] for draws in two_bounces]
    firm = [draws[:, -1] for draws in two_bounces]
    gaps = [one - other for one, other in zip(firm, soft, strict=True)]
    bounces = {"The soft hit": soft, "The firm hit": firm, "Firm less soft": gaps}
    print(table(bounces))


if __name__ == "__main__":
    main()
