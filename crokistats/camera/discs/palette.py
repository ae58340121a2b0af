"""Clustering discs into one colour or two, and naming those, despite shadow, glare and blur.

How much glare or blur a disc has is unknown. So each disc has six *candidate* colours, as an array
`(discs, 6, 3)`, and its distance from anything is that of its nearest candidate. Colours are in
CIELAB, with the lightness weighted down.
"""

from typing import NamedTuple

import numpy as np
import scipy  # Its parts load on first use, which spares a review that has no film.

from crokistats.camera.discs.colour_words import EXAMPLES
from crokistats.camera.geometry import Array, lengths

_GAMMA = 2.2
# From linear sRGB to CIE XYZ, scaled so that white is (1, 1, 1).
_TO_XYZ = np.array([(0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)])
_LIGHTNESS_WEIGHT = 0.7  # the light changes a disc's lightness more than its hue
_USUAL_WOOD_LUMINANCE = 0.55  # in a well exposed picture

# A resting disc's candidates differ in the share of the board's glare that is on the disc too.
_GLARE_SHARES = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
_LIKELIEST = 1  # the index of the likeliest of those
# A moving disc's candidates differ in the share of the exposure for which it covers a point.
_OPACITIES = (1.0, 0.85, 0.7, 0.58, 0.47, 0.38)

# Two clusters this far apart are two colours. Within the range, that is not sure either way.
_TWO_COLOURS = 17.0
_UNCLEAR_SEPARATIONS = (13.0, 22.0)
_OUTLIER = 30.0  # a disc this far from a colour is not of it
_AMBIGUOUS_RATIO = 0.55  # of a disc's distances from the nearer colour and from the further


class ColourSamples(NamedTuple):
    """The sRGB colours that were sampled for some discs, with a row for each.

    Attributes:
        face: The disc's top.
        surround: The bare board just around it, which shows the light that falls there.
        wood: The board as a whole.
    """

    face: Array
    surround: Array
    wood: Array


class Palette(NamedTuple):
    """The one or two colours in play.

    Attributes:
        names: The plain word for each colour.
        centres: Each colour's cluster centre.
        separation: The distance between the discs' two clusters, even if they count as one colour.
    """

    names: tuple[str, ...]
    centres: Array
    separation: float

    def distances(self, candidates: Array) -> Array:
        """Return how far each disc is from each of the colours."""
        return _distances(candidates, self.centres)

    def is_clear(self, candidates: Array) -> bool:
        """Return whether there is no doubt about the number of colours, or about any disc's."""
        if not len(candidates):
            return True
        low, high = _UNCLEAR_SEPARATIONS
        if low < self.separation < high:
            return False
        distances = self.distances(candidates)
        nearer = distances.min(axis=1)
        further = distances.max(axis=1)
        if len(self.centres) == 2 and (nearer > _AMBIGUOUS_RATIO * further).any():
            return False
        return bool(nearer.max() <= _OUTLIER)


def candidate_colours(samples: ColourSamples, *, are_moving: bool = False) -> Array:
    """Return the six colours that each disc may have in even light.

    Where the board is darker than usual, it is in shadow, which multiplies a colour. Where it is
    lighter, that may be more light, or glare, which adds to a colour.
    """
    face, surround, wood = (_linear(colours)[:, None] for colours in samples)
    local_light = _luminance(surround)
    usual_light = _luminance(wood)
    glare = np.array(_GLARE_SHARES)[:, None] * np.maximum(local_light - usual_light, 0)
    if are_moving:
        # Motion blur mixes a disc's colour with the board's, and this undoes the mix.
        face = surround + (face - surround) / np.array(_OPACITIES)[:, None]
        glare = glare[:, [_LIKELIEST]]
    without_glare = np.maximum(face - glare, 0.002)
    shadow_gain = np.minimum(usual_light / (local_light - glare), 3)
    exposure_gain = np.sqrt(_USUAL_WOOD_LUMINANCE / usual_light).clip(0.8, 1.6)
    return _weighted_lab(without_glare * shadow_gain * exposure_gain)


def fit_palette(candidates: Array) -> Palette:
    """Return the colours of some discs, by two rounds of 2-means from the best two medoids."""
    if not len(candidates):
        return Palette((), np.zeros((0, 3)), 0.0)
    # The gap between two discs is that between their nearest candidates.
    gaps = lengths(candidates[:, None, :, None] - candidates[None, :, None]).min(axis=(2, 3))
    first, second = _two_medoids(gaps)
    is_second = gaps[second] < gaps[first]
    one_centre = np.array([_cluster_centre(candidates)])
    two_centres = one_centre
    separation = 0.0
    for _ in range(2):
        if is_second.all() or not is_second.any():
            break
        clusters = (candidates[~is_second], candidates[is_second])
        two_centres = np.array([_cluster_centre(cluster) for cluster in clusters])
        distances = _distances(candidates, two_centres)
        separation = _separation(distances, gaps, is_second)
        is_second = distances[:, 1] < distances[:, 0]
    centres = one_centre if separation < _TWO_COLOURS else two_centres
    return Palette(_names(centres), centres, separation)


def _distances(candidates: Array, centres: Array) -> Array:
    return np.asarray(lengths(candidates[:, None] - centres[:, None]).min(axis=2))


def _two_medoids(gaps: Array) -> tuple[int, int]:
    """Return the two discs that best stand for all, by the sum of capped and squared gaps."""
    to_nearer_of_pair = np.minimum(gaps[:, None], gaps)
    costs = (np.minimum(to_nearer_of_pair, _OUTLIER) ** 2).sum(axis=2)
    return divmod(int(costs.argmin()), len(costs))


def _separation(distances: Array, gaps: Array, is_second: Array) -> float:
    """Return how far a typical disc is from the other cluster's centre, or discs if nearer."""
    first_to_second = np.median(distances[~is_second, 1])
    second_to_first = np.median(distances[is_second, 0])
    between_discs = np.median(gaps[is_second][:, ~is_second])
    return min(float(first_to_second + second_to_first) / 2, float(between_discs))


def _cluster_centre(candidates: Array) -> Array:
    """Return the median of each disc's candidate that is nearest to a first, weighted mean.

    A disc in even light has only one colour to offer, so it weighs most in that mean.
    """
    spreads = lengths(candidates[:, 0] - candidates[:, -1])
    mean = np.average(candidates[:, _LIKELIEST], axis=0, weights=1 / (3 + spreads) ** 2)
    nearest = lengths(candidates - mean).argmin(axis=1)
    return np.asarray(np.median(candidates[np.arange(len(candidates)), nearest], axis=0))


def _names(centres: Array) -> tuple[str, ...]:
    """Return a different plain word for each colour, with the least distance in all."""
    words = list(EXAMPLES)
    costs = [
        lengths(centres[:, None] - _weighted_lab(_linear(np.array(EXAMPLES[word])))).min(axis=1)
        for word in words
    ]
    _, chosen = scipy.optimize.linear_sum_assignment(np.transpose(costs))
    return tuple(words[index] for index in chosen)


def _linear(srgb: Array) -> Array:
    return np.asarray((srgb / 255) ** _GAMMA)


def _luminance(linear: Array) -> Array:
    """Return CIE Y, raised a little so that it can be divided by."""
    return np.asarray(linear @ _TO_XYZ[1:2].T + 1e-3)


def _weighted_lab(linear: Array) -> Array:
    """Return linear sRGB colours as L*, a* and b*, with L* times `_LIGHTNESS_WEIGHT`."""
    xyz = linear @ _TO_XYZ.T
    compressed = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    x, y, z = np.moveaxis(compressed, -1, 0)
    return np.stack([_LIGHTNESS_WEIGHT * (116 * y - 16), 500 * (x - y), 200 * (y - z)], axis=-1)
