"""A damaged record, scorecard, photo or film gives sound values, or a refusal of one line."""

import contextlib
import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import crokistats as cs
from crokistats.camera.corners import as_corners
from crokistats.camera.film.video import open_video
from crokistats.records.measurements import read_measurements
from crokistats.web.answers.asking import Asked
from crokistats.web.club import games, tallies
from crokistats.web.club.folder import Folder
from crokistats.web.fields import Fields
from tests.paths import DATA
from tests.test_damaged_json import damaged

CELLS = st.text(max_size=6) | st.sampled_from(
    [
        *"0129-",
        "",
        "me",
        "them",
        "partner",
        "same",
        "open",
        "opp 15 @ 7:00",
        "me 0,0",
        "1e99",
        "nan",
        "2.5",
        "0, 0, 99",
    ]
)
SCORECARDS = [
    ["Date", "Player", "Opponent", "Pts", "20s"],
    *(
        ["2026-02-03", *row]
        for row in (["A", "B", "6", "9"], ["B", "A", "2", "4"], ["A", "C", "4", ""])
    ),
]
FEWER = settings(max_examples=max(settings().max_examples // 4, 1))


@contextlib.contextmanager
def sound_or_one_line():
    try:
        yield
    except cs.InputError as error:
        assert str(error) and all("\n" not in fault for fault in [str(error), *error.faults])


def damaged_sheet(rows, path, data):
    """Retypes some cells, and may lose or repeat a row."""
    rows = [list(row) for row in rows]
    for _ in range(data.draw(st.integers(1, 3))):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(CELLS)
    number = data.draw(st.integers(0, len(rows) - 1))
    rows[number : number + 1] *= data.draw(st.sampled_from([1, 1, 0, 2]))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def damaged_bytes(sample, folder, data):
    """Overwrites some bytes, most often in the header, and may cut the end off."""
    content = bytearray((DATA / sample).read_bytes())
    places = (
        st.integers(0, 700)
        | st.integers(len(content) - 700, len(content) - 1)
        | st.integers(0, len(content) - 1)
    )
    for place, value in data.draw(
        st.lists(st.tuples(places, st.integers(0, 255)), min_size=1, max_size=4)
    ):
        content[place] = value
    (path := folder / sample).write_bytes(content[: data.draw(st.none() | places)])
    return path


@FEWER
@given(data=st.data())
def test_a_record_of_shots(tmp_path, data):
    lines = (DATA / "round.csv").read_text(encoding="utf-8").splitlines()
    with sound_or_one_line():
        record = cs.read_shots(damaged_sheet(csv.reader(lines), tmp_path / "round.csv", data))
        assert record[["my_twenties", "their_twenties"]].isin(range(9)).all(axis=None)
        assert all(len(cs.Position.parse(text).discs) <= 16 for text in record["position"])
        assert cs.read_shots(record).equals(record)


@FEWER
@given(data=st.data())
def test_scorecards(tmp_path, data):
    with sound_or_one_line():
        games = cs.read_matches(damaged_sheet(SCORECARDS, tmp_path / "cards.csv", data))
        assert games["player"].str.len().gt(0).all() and games["twenties"].dropna().ge(0).all()


@FEWER
@given(data=st.data())
@pytest.mark.slow
def test_a_photo(tmp_path, data):
    with sound_or_one_line():
        photo = cs.read_photo(damaged_bytes("position.jpg", tmp_path, data))
        assert photo.discs[["x", "y"]].abs().lt(400).all(axis=None)


@FEWER
@given(data=st.data())
def test_the_frames_of_a_film(tmp_path, data):
    with sound_or_one_line(), open_video(damaged_bytes("round.mp4", tmp_path, data)) as video:
        times = [frame.time for frame, _ in zip(video.frames(), range(10), strict=False)]
        assert times == sorted(times) and all(time >= 0 for time in times)


@given(
    st.recursive(
        st.none() | st.floats() | st.integers() | st.text(max_size=3), st.lists, max_leaves=9
    )
)
def test_corners(corners):
    with sound_or_one_line():
        assert corners is None or as_corners(corners).shape == (4, 2)


@given(
    st.binary(max_size=30)
    | st.from_regex(r'\{"n": ?[-0-9.eE"\[\]NaIfity]{1,12}\}', fullmatch=True).map(str.encode)
)
def test_a_request_from_a_phone(body):
    with sound_or_one_line():
        assert 0 <= Fields.parse(body).whole_number("n", 0, 9) <= 9


SHEET = {"id": "0123456789abcdef", "date": "2026-03-31", "revision": 1, "rules": "tournament"}
SHOT = {"discs": [{"id": 0, "mine": True, "x": 50, "y": 50}], "twenties": [0, 0], "plan": "twenty"}
GAME = SHEET | {"me": "Sample A", "them": "55%", "rounds": [{"starter": 0, "shots": [SHOT]}]}
TALLY = SHEET | {"player": "Sample A", "sets": [{"drill": "middle", "marks": ["made", "long"]}]}
QUESTION = {"position": "opp 15 @ 2:00", "twenties": [1, 1], "discs_left": [3, 2], "game": [0, 2]}
QUESTION |= {
    "rules": "tournament",
    "player": "60%",
    "opponent": "55%",
    "shot": {"place": 0, "aim": 0, "speed": 1},
}


@pytest.mark.parametrize(
    ("sound", "read"),
    [
        (
            GAME,
            lambda message, folder: games.game_in(message, folder, cs.Board()).score(cs.Board()),
        ),
        (TALLY, tallies.tally_sheet),
        (QUESTION, Asked.of),
    ],
    ids=["game", "tally", "question"],
)
@given(data=st.data())
def test_what_a_phone_sends(sound, read, tmp_path, data):
    folder = Folder.opened(tmp_path / "club")
    assert read(Fields(sound), folder)
    with sound_or_one_line():
        assert read(Fields.parse(json.dumps(damaged(sound, data)).encode()), folder)


@FEWER
@given(data=st.data())
def test_board_measurements(tmp_path, data):
    lines = (DATA / "board-measurements.csv").read_text(encoding="utf-8").splitlines()
    with sound_or_one_line():
        table = read_measurements(
            damaged_sheet(csv.reader(lines), tmp_path / "board.csv", data)
        ).table
        assert table["distance"].between(0, 10_000).all() and table["seconds"].dropna().gt(0).all()
