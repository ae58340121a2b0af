"""Tracking by detection: joining a video segment's detections into one track for each disc."""

import itertools
import math

import numpy as np
import scipy  # Its parts load on first use, which spares a review that has no film.

from crokistats.camera.discs.palette import Palette
from crokistats.camera.film.detections import SHORTEST_REST, Detection, VideoSegment
from crokistats.camera.film.false_positives import drop_marks, is_ghost
from crokistats.camera.film.track_colours import colour_votes, colour_weight
from crokistats.camera.film.tracks import SAME_PLACE, Track, find_rests, start_of_stay
from crokistats.camera.geometry import Array, lengths
from crokistats.camera.scoring import IN_THE_HOLE
from crokistats.camera.view import SHOOTING_RADIUS

# The seconds out of sight after which a track is given up. A hand may cover a resting disc.
_MOVING_TIMEOUT = 0.25
_RESTING_TIMEOUT = 60.0
_OUT_OF_PLAY_TIMEOUT = 1.0
_FASTEST_DISC = 4000.0  # mm/s

# The cost of joining a detection to a track is its mm from where it was expected, plus these.
_UNCOVERING_COST = 12.0
_BOUNCE_COST = 20.0
_OTHER_COLOUR_COST = 90.0
_COST_PER_SECOND_UNSEEN = 60
_NO_MATCH_COST = 120.0


def build_tracks(segment: VideoSegment, palette: Palette) -> list[Track]:
    """Return a video segment's tracks, without those that are of no disc."""
    tracks = _associate(segment.detections, palette)
    for track in tracks:
        track.rests = find_rests(track.detections, segment)
        drop_marks(track)
    return [track for track in tracks if track.detections and not is_ghost(track, segment)]


def _associate(detections: list[Detection], palette: Palette) -> list[Track]:
    """Return the tracks that come of matching each frame's new detections to the waiting tracks."""
    tracks: list[Track] = []
    live: list[Track] = []
    for time, of_frame in itertools.groupby(detections, key=lambda each: each.start):
        new = list(of_frame)
        votes = colour_votes(new, palette)
        live = [track for track in live if _may_continue(track, time)]
        waiting = [track for track in live if track.end < time]
        matches = _cheapest_matches(waiting, new, votes)
        for index, detection in enumerate(new):
            track = matches.get(index)
            if track is None:
                track = Track()
                tracks.append(track)
                live.append(track)
            track.detections.append(detection)
            track.colour_votes += votes[index] * colour_weight(detection)
    return tracks


def _cheapest_matches(tracks: list[Track], new: list[Detection], votes: Array) -> dict[int, Track]:
    """Return the track of each new detection that has one, by index, as a linear assignment."""
    costs = np.reshape([_costs(track, new, votes) for track in tracks], (len(tracks), len(new)))
    rows, columns = scipy.optimize.linear_sum_assignment(np.minimum(costs, _NO_MATCH_COST))
    return {
        column: tracks[row]
        for row, column in zip(rows, columns, strict=True)
        if costs[row, column] < _NO_MATCH_COST
    }


def _may_continue(track: Track, time: float) -> bool:
    """Return whether a track was seen just now, or lay still and may have been covered since."""
    unseen_for = time - track.end
    if unseen_for <= _MOVING_TIMEOUT:
        return True
    is_in_play = IN_THE_HOLE < math.hypot(*track.detections[-1].centre) < SHOOTING_RADIUS - 10
    timeout = _RESTING_TIMEOUT if is_in_play else _OUT_OF_PLAY_TIMEOUT
    return unseen_for < timeout and _seconds_in_last_place(track) >= SHORTEST_REST


def _seconds_in_last_place(track: Track) -> float:
    arrival = start_of_stay(track.detections, len(track.detections) - 1)
    return track.end - track.detections[arrival].start


def _costs(track: Track, new: list[Detection], votes: Array) -> Array:
    """Return the cost of taking each of a frame's new detections as a track's next."""
    last = track.detections[-1]
    time = new[0].start
    unseen_for = time - last.end
    steps = np.array([each.centre for each in new]) - last.centre
    distances = lengths(steps)
    disagreements = np.clip(-2 * votes * np.clip(track.colour_votes, -1, 1), 0, 1)
    colour_costs = _OTHER_COLOUR_COST * disagreements

    if unseen_for > _MOVING_TIMEOUT:
        # A disc that is uncovered stays in sight, unlike another that slides over its place.
        stays = np.array([each.duration > 0 for each in new])
        costs = _UNCOVERING_COST + distances + 2 * colour_costs
        return np.where(stays & (distances < SAME_PLACE), costs, math.inf)

    velocity, reach = _velocity_and_reach(track, unseen_for)
    if_straight_on = lengths(steps - velocity * (time - last.start))
    if_bounced = _BOUNCE_COST + (distances + if_straight_on / 2) / 3
    motion_costs = np.minimum(if_straight_on, if_bounced)
    costs = motion_costs + colour_costs + _COST_PER_SECOND_UNSEEN * unseen_for
    return np.where(distances < reach + SAME_PLACE, costs, math.inf)


def _velocity_and_reach(track: Track, unseen_for: float) -> tuple[Array, float]:
    """Return a track's last velocity, and the furthest that it can have gone while unseen."""
    reach = _FASTEST_DISC * min(unseen_for, 0.1)
    if len(track.detections) < 2 or _seconds_in_last_place(track) >= SHORTEST_REST / 2:
        return np.zeros(2), reach
    previous, last = track.detections[-2:]
    velocity = (last.centre - previous.centre) / max(last.start - previous.end, 0.01)
    if previous.duration == 0:
        # It was already in full flight, so it cannot have become much faster.
        reach = min(reach, 35 + 2.2 * float(lengths(velocity)) * unseen_for)
    return velocity, reach
