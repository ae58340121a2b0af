"""A film's pace is right or refused. The detections are simulated, so no film is decoded."""

import functools

import numpy as np
import pytest

import crokistats as cs
from crokistats.camera import faults
from crokistats.camera.film import pace
from crokistats.camera.film.straight_runs import StraightRun
from crokistats.camera.film.timing import retime
from crokistats.cli.terms import TerminalTerms
from crokistats.errors import messages_of
from crokistats.messages import in_terms
from crokistats.web.club.folder import Folder
from crokistats.web.server.pictures import film_view
from scripts.rendering.films import staged_practice
from tests.camera import detected
from tests.camera.detected import FLICK, SHOT_SECONDS, frames, stand_in

SHOTS = 3
FRICTIONS = (0.015, 0.027, 0.1)


@functools.cache
def open_twenties(board, count=SHOTS):
    player = cs.Player.from_open_twenty(0.62, board=board)
    return [shot.play for shot in staged_practice(player, count, board, seed=1)]


@pytest.fixture
def filmed(monkeypatch):
    """A function that gives the path of a film of open 20s, and their true speeds."""

    def film(friction=0.027, count=SHOTS, board=None, **pace):
        plays = open_twenties(board or cs.Board(friction=friction), count)
        path = stand_in(monkeypatch, plays, frames(count, **pace))
        return path, [play.shot.speed for play in plays]

    return film


def refusal(use, *arguments, **options):
    with pytest.raises(cs.InputError) as caught:
        use(*arguments, **options)
    (message,) = messages_of(caught.value)
    return message


@pytest.mark.parametrize(("friction", "slowed"), [(0.015, 8), (0.027, 2), (0.1, 4), (0.25, 1)])
def test_a_pace_that_is_rightly_stated_gives_the_true_speeds(filmed, friction, slowed):
    path, speeds = filmed(friction, slowed=lambda time: slowed)
    film = cs.read_film(path, slowed=slowed)
    assert film.shots["speed"].tolist() == pytest.approx(speeds, rel=0.02)
    assert cs.fit_board(film).board.friction == pytest.approx(friction, rel=0.05)


@pytest.mark.parametrize(
    ("friction", "true", "stated"),
    [
        *((each, *paces) for each in FRICTIONS for paces in [(4, 1), (8, 1), (1, 4), (1, 8)]),
        (0.027, 2, 1),
        (0.1, 1, 2),
    ],
)
def test_a_wrong_pace_is_refused_and_the_true_one_is_offered(filmed, friction, true, stated):
    path, _ = filmed(friction, slowed=lambda time: true, rate=lambda time: 30 / true)
    message = refusal(cs.read_film, path, slowed=stated)
    assert isinstance(message, faults.WrongPace)
    assert true in message.paces


@pytest.mark.parametrize("use", [cs.fit, cs.fit_board, lambda path: cs.review(path, "60%")])
def test_whatever_takes_a_film_refuses_unstated_slow_motion(filmed, use):
    path, _ = filmed(slowed=lambda time: 4)
    message = refusal(use, path)
    with in_terms(TerminalTerms()):
        assert "slow motion, 4 or 8 times. Read the film with --slowed" in str(message)


@pytest.mark.parametrize(
    ("friction", "factor", "stated"),
    [(0.027, 4, 4), (0.027, 8, 1), (0.1, 2, 1), (0.1, 2, 2), (0.1, 8, 8), (0.015, 8, 8)],
)
def test_slow_motion_whose_ends_run_in_real_time_is_refused(filmed, friction, factor, stated):
    path, _ = filmed(friction, slowed=lambda time: factor if time // SHOT_SECONDS == 1 else 1)
    assert isinstance(refusal(cs.read_film, path, slowed=stated), faults.PaceChanges)


def test_a_stated_factor_of_two_that_loses_shots_is_refused(filmed, monkeypatch):
    monkeypatch.setattr(detected, "FLICK", 0.25)  # at that factor, too brief to be a rest
    path, _ = filmed(count=5)
    assert len(cs.read_film(path).shots) == 5
    assert refusal(cs.read_film, path, slowed=2) == faults.ShotsLostAtPace(path.name, 2, 1)


def test_a_shot_in_which_the_slow_motion_starts_gets_no_speed(filmed):
    path, speeds = filmed(slowed=lambda time: 4 if time > FLICK + 0.2 else 1)
    film = cs.read_film(path, slowed=4)
    assert film.shots["speed"].tolist() == pytest.approx([np.nan, *speeds[1:]], 0.02, nan_ok=True)
    assert "aim and speed of 1 shot" in film.notes[0]


def test_a_film_with_too_few_frames_to_check_its_pace_gives_no_player(monkeypatch):
    hard = cs.play("open", cs.Shot(0, 0, 2.5))
    film = cs.read_film(stand_in(monkeypatch, [hard], frames(1)))
    assert "Too little sliding is seen to check the film's pace" in film.notes[-1]
    assert isinstance(refusal(cs.fit, film), faults.TooLittleSliding)


@pytest.mark.slow
def test_a_factor_of_two_that_cannot_be_seen_leaves_the_player_as_they_are(filmed):
    board = cs.Board.named("slow")
    path, _ = filmed(count=8, board=board, slowed=lambda time: 2)
    unstated = cs.fit(path, board=board).player
    stated = cs.fit(cs.read_film(path, slowed=2), board=board).player
    assert unstated.speed_bias == pytest.approx(stated.speed_bias, abs=0.01)
    assert unstated.speed_sd == pytest.approx(stated.speed_sd, rel=0.05)
    assert "which would look the same, the friction is 0.100" in cs.fit_board(path).notes[0]


@pytest.mark.slow
def test_discs_that_skip_the_hole_give_away_a_factor_of_two(filmed, tmp_path):
    path, _ = filmed(0.1, count=30, slowed=lambda time: 2)
    film = cs.read_film(path)
    for use in (cs.fit, cs.fit_board):
        assert refusal(use, film) == faults.DropsDoubtPace(path.name, 2)
    view = film_view(Folder.opened(tmp_path), path, 1, "Guest")
    assert view.offers == []
    assert "as if it played 2 times slower" in view.lines[-1]
    assert cs.fit_board(cs.read_film(path, slowed=2)).board.friction == pytest.approx(0.1, 0.02)


def test_the_phone_offers_nothing_from_a_film_at_a_wrong_pace(filmed, tmp_path):
    path, _ = filmed(slowed=lambda time: 4)
    with pytest.raises(cs.InputError, match="slow motion"):
        film_view(Folder.opened(tmp_path), path, 1, "Guest")


def test_the_phone_says_when_the_filmed_board_is_not_the_clubs(filmed, tmp_path):
    path, _ = filmed(0.06)
    (offer,) = film_view(Folder.opened(tmp_path), path, 1, "Guest").offers
    assert "The filmed board's friction is 0.06" in offer.words


def run_at(times, speeds):
    """Return a run that is seen at these stamps, with these speeds in mm/s between them."""
    distances = np.append(0, np.cumsum(np.diff(times) * speeds))
    return StraightRun(None, times, np.column_stack([np.zeros(len(times)), distances]))


def sliding(rate):
    times = np.arange(8) / rate
    return run_at(times, 880 - 265 * (times[1:] + times[:-1]) / 2)


@pytest.mark.parametrize("rates", [(15,), (30, 15), (30, 15, 30, 15, 30)])
@pytest.mark.parametrize(
    "stray_speeds", [[900, 900, 900, 300, 300, 300], [400, 400, 800, 400, 400, 400]]
)
def test_one_stray_run_does_not_overrule_stamps_that_truly_vary(rates, stray_speeds):
    runs = [*map(sliding, rates), run_at(np.arange(7) / 30, stray_speeds)]
    stamps = [run.times.tolist() for run in runs]
    assert retime(runs) is None
    assert [run.times.tolist() for run in runs] == stamps


def test_the_remedies_name_arguments_as_the_front_end_does():
    messages = [faults.ColourNeeded(("red", "black")), faults.FilmedRoundsBroken("a.mp4", "red")]
    for message in messages:
        assert "mine='red'" in str(message)
        with in_terms(TerminalTerms()):
            assert "--mine red" in str(message)
            assert "read_photo" not in str(message)


def test_a_shot_that_a_wrong_pace_measures_badly_is_no_change_of_pace(monkeypatch):
    def check_with_an_odd_shot_at(time):
        shot = pace._ShotFriction
        found = {
            1: [shot(0.027, 0.12, start) for start in (0.4, 5, 10)],
            8: [shot(0.007, 0.41, time)],
        }
        monkeypatch.setattr(pace, "_shot_frictions", lambda _, trial, __: found[trial])
        pace.check_pace("film.mp4", [], 1, None)

    check_with_an_odd_shot_at(0.1)
    with pytest.raises(cs.InputError, match="changes between the shots"):
        check_with_an_odd_shot_at(15)
