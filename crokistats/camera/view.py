"""The camera model: the map between millimetres on the board and pixels in a picture.

Lengths are scaled so that the shooting line has the tournament radius. A pixel's centre has whole
coordinates.
"""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np
import scipy  # Its parts load on first use, which spares a review that has no film.
from numpy.typing import ArrayLike

from crokistats.camera.geometry import Array, projected
from crokistats.game.board import DEFAULT_BOARD

Size = tuple[int, int]  # a picture's width and height
RingRadii = tuple[float, float, float]  # of the 15's line, the 10's line and the shooting line

SHOOTING_RADIUS = DEFAULT_BOARD.shooting_radius
TOURNAMENT_RADII = (DEFAULT_BOARD.fifteen_radius, DEFAULT_BOARD.ten_radius, SHOOTING_RADIUS)
# From any angle, a disc's outline is centred on the point of its axis at this height.
MID_HEIGHT = DEFAULT_BOARD.disc_height / 2
# Where the quadrant marks meet the shooting line: near left, near right, far right and far left.
CORNERS = SHOOTING_RADIUS * math.sqrt(0.5) * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
# The direction from a picture's middle to each of its sides. In a picture, y runs down.
SIDES = {"bottom": (0, 1), "left": (-1, 0), "top": (0, -1), "right": (1, 0)}

# Priors on the camera, which settle only what the homography leaves open. The focal length and the
# principal point are measured in the picture's longer side.
_LOG_FOCAL_LENGTH_SD = 0.7  # about a focal length of 1
_PRINCIPAL_POINT_SD = 0.15  # about the picture's middle, from which cropping moves it
_USUAL_DISTANCE = 1000.0  # mm from the hole
_LOG_DISTANCE_SD = 0.6
_ORTHONORMALITY_SD = 0.003  # of the board's two axes, as the camera sees them
_LOWEST_CAMERA = 20 * MID_HEIGHT


@dataclass(frozen=True, eq=False)
class CameraView:
    """A camera's view of one board.

    Attributes:
        homography: The 3 × 3 map from the board's surface to undistorted pixels.
        size: The picture's width and height.
        distortion: The coefficient k of the division model of radial distortion (Fitzgibbon,
            2001). A pixel at r from the picture's middle belongs at r / (1 + k r²), with r in the
            picture's longer side.
        ring_radii: The radii of this board's three lines.
        line_error: A robust standard deviation, in mm, of the distance from the lines as they are
            seen to where this view puts them.
    """

    homography: Array
    size: Size
    distortion: float = 0.0
    ring_radii: RingRadii = TOURNAMENT_RADII
    line_error: float = 0.0

    @property
    def middle(self) -> Array:
        """The pixel at the middle of the picture."""
        return np.asarray(np.subtract(self.size, 1) / 2)

    @functools.cached_property
    def camera_position(self) -> Array:
        """The x, y and height of the likeliest pinhole camera that has this homography.

        A homography is K [r₁ r₂ t] up to scale, where K holds the camera's intrinsics and r₁ and r₂
        are orthonormal (Zhang, 2000). One picture does not fix K, so it is fitted under priors. The
        camera is then at −R⁻¹ t, where R = [r₁ r₂ r₁×r₂].
        """
        fit = scipy.optimize.least_squares(
            self._intrinsics_residuals, np.zeros(3), bounds=(-3, 3), ftol=1e-5
        )
        x_axis, y_axis, translation = self._extrinsics(fit.x).T
        rotation = np.column_stack([x_axis, y_axis, np.cross(x_axis, y_axis)])
        x, y, height = -np.linalg.solve(rotation, translation)
        return np.array([x, y, max(abs(height), _LOWEST_CAMERA)])

    def _extrinsics(self, intrinsics: Array) -> Array:
        """Return [r₁ r₂ t], given the log focal length and the principal point's offset."""
        longer_side = max(self.size)
        focal = longer_side * math.exp(intrinsics[0])
        x, y = self.middle + longer_side * intrinsics[1:]
        camera_matrix = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])
        columns = np.linalg.solve(camera_matrix, self.homography)
        in_front = columns * np.sign(columns[2, 2])
        return np.asarray(in_front / np.linalg.norm(columns[:, :2], axis=0).mean())

    def _intrinsics_residuals(self, intrinsics: Array) -> list[float]:
        x_axis, y_axis, translation = self._extrinsics(intrinsics).T
        return [
            x_axis @ y_axis / _ORTHONORMALITY_SD,
            (x_axis @ x_axis - y_axis @ y_axis) / 2 / _ORTHONORMALITY_SD,
            math.log(np.linalg.norm(translation) / _USUAL_DISTANCE) / _LOG_DISTANCE_SD,
            *intrinsics / [_LOG_FOCAL_LENGTH_SD, _PRINCIPAL_POINT_SD, _PRINCIPAL_POINT_SD],
        ]

    @property
    def camera_foot(self) -> Array:
        """The point of the board's plane that is straight below the camera."""
        return self.camera_position[:2]

    @property
    def camera_height(self) -> float:
        """The camera's height above the board, in mm."""
        return float(self.camera_position[2])

    @property
    def elevation(self) -> float:
        """The camera's angle above the board as seen from the hole, in degrees."""
        return math.degrees(math.atan2(self.camera_height, math.hypot(*self.camera_foot)))

    @property
    def scale(self) -> float:
        """The pixels in a millimetre at the hole, in the direction that is not foreshortened."""
        jacobian = self.to_pixels([(1, 0), (0, 1)]) - self.to_pixels((0, 0))
        return float(np.linalg.norm(jacobian, 2))

    def to_pixels(self, points: ArrayLike, height: Array | float = 0.0) -> Array:
        """Return where points `(..., 2)` of the board, raised by `height`, are in the picture."""
        points = np.asarray(points, float)
        if np.any(height):
            # Parallax: a raised point looks like the point of the surface behind it.
            shrinkage = 1 - np.asarray(height)[..., None] / self.camera_height
            points = self.camera_foot + (points - self.camera_foot) / shrinkage
        offsets = projected(self.homography, points) - self.middle
        # The division model is inverted by solving a quadratic in the distorted radius.
        discriminant = np.maximum(1 - 4 * self.distortion * self._radii_squared(offsets), 0)
        return np.asarray(self.middle + 2 * offsets / (1 + np.sqrt(discriminant)))

    def to_board(self, pixels: ArrayLike, height: float = 0.0) -> Array:
        """Return the points under whatever these pixels `(..., 2)` see at `height`."""
        offsets = np.asarray(pixels, float) - self.middle
        undistorted = self.middle + offsets / (1 + self.distortion * self._radii_squared(offsets))
        points = projected(np.linalg.inv(self.homography), undistorted)
        if not height:
            return points
        shrinkage = 1 - height / self.camera_height
        return np.asarray(self.camera_foot + (points - self.camera_foot) * shrinkage)

    def _radii_squared(self, offsets: Array) -> Array:
        return np.asarray((offsets**2).sum(axis=-1, keepdims=True) / max(self.size) ** 2)

    def shows(self, pixels: Array) -> Array:
        """Return whether each of these pixels `(..., 2)` is within the picture."""
        return np.asarray((np.abs(pixels - self.middle) <= self.middle).all(axis=-1))

    def resized(self, size: Size) -> "CameraView":
        """Return the view for the same picture at another size."""
        across, down = np.divide(size, self.size)
        zoom = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
        return replace(self, homography=zoom @ self.homography, size=size)

    def turned(self, angle: float) -> "CameraView":
        """Return the view with the board's axes turned anticlockwise by `angle` radians."""
        cos = math.cos(angle)
        sin = math.sin(angle)
        rotation = [[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]
        return replace(self, homography=self.homography @ rotation)

    def from_side(self, side: str) -> "CameraView":
        """Return the view in which my seat is the quadrant nearest one of the picture's `SIDES`."""

        def nearness(view: CameraView) -> float:
            my_seat = view.to_pixels((0, -SHOOTING_RADIUS))
            return float(my_seat @ SIDES[side])

        return max((self.turned(quarter * math.pi / 2) for quarter in range(4)), key=nearness)
