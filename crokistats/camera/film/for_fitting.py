"""The further checks of a film's pace, before a board or a player is fitted to its speeds.

At half speed, a slow board looks like a slick one. But its discs reach the hole twice as fast as
they seem to, so some that should drop skip out. That makes the hole a second clock.
"""

from dataclasses import replace

from crokistats.analysis.play import has_dropped, play_in
from crokistats.analysis.statistics.special import binomial_cdf
from crokistats.camera import faults
from crokistats.camera.film.deceleration import Deceleration
from crokistats.camera.film.film import Film
from crokistats.camera.film.pace import is_real_friction
from crokistats.camera.film.shots import FilmedShot
from crokistats.engine.scene import Scene
from crokistats.errors import InputError
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position
from crokistats.game.primitives import MAX_SPEED
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot

_AT_THE_HOLE = 5.0  # degrees of aim
# Of a one-sided sign test. The true pace mostly wins, so it is refused far more rarely than this.
_SIGNIFICANCE = 0.15


def checked_slowing(film: Film, board: Board) -> Deceleration:
    """Return how fast a film's discs slow down, or raise InputError if its pace is in doubt."""
    source, slowed = film.question
    if film.footage.slowing is None:
        raise InputError(faults.TooLittleSliding(source))
    # A hole that is wrongly taken as forgiving would have the same effect as slow motion.
    forgiveness = min(board.hole_forgiveness, DEFAULT_BOARD.hole_forgiveness)
    filmed = replace(board, friction=film.footage.friction(board), hole_forgiveness=forgiveness)
    may_be_slower = is_real_friction(4 * filmed.friction, 2 * slowed)
    if may_be_slower and _drop_as_if_twice_as_fast(film.footage.shots, filmed):
        raise InputError(faults.DropsDoubtPace(source, 2 * slowed))
    return film.footage.slowing


def _drop_as_if_twice_as_fast(shots: list[FilmedShot], board: Board) -> bool:
    """Return whether twice their speeds clearly tell better which shots at the hole drop."""
    at_hole = [
        shot
        for shot in shots
        if not shot.before.discs and abs(shot.aim) < _AT_THE_HOLE and 0 < 2 * shot.speed < MAX_SPEED
    ]
    as_filmed = _rightly_replayed(at_hole, board, speed_factor=1)
    if_faster = _rightly_replayed(at_hole, board, speed_factor=2)
    wins = len(if_faster - as_filmed)
    disagreements = len(if_faster ^ as_filmed)
    losses = disagreements - wins
    return wins > 0 and bool(binomial_cdf(losses, disagreements, 0.5) < _SIGNIFICANCE)


def _rightly_replayed(shots: list[FilmedShot], board: Board, speed_factor: float) -> set[int]:
    """Return the indices of the shots that drop or miss as filmed, if all is so much faster."""
    setting = Setting(board=replace(board, friction=board.friction * speed_factor**2))
    scene = Scene(Position(), setting)
    plays = (play_in(scene, Shot(0, shot.aim, shot.speed * speed_factor)) for shot in shots)
    return {
        index
        for index, (shot, play) in enumerate(zip(shots, plays, strict=True))
        if has_dropped(play, 0) == bool(shot.twenties[0])
    }
