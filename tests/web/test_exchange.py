"""Sheets leave a phone as `fit` and `review` read them, and come back in counted once."""

import base64
import csv
import io
import shutil
import zipfile

import pytest

import crokistats as cs
from tests.paths import DATA, ROOT
from tests.web.device import NAME, DeviceClient, short_game
from tests.web.serving import tally

MARKS = ["made", "long", "made"] * 3
DAY = "2026-03-04"
NOTHING = "Nothing new was brought in."


@pytest.fixture
def first(tmp_path):
    phone = DeviceClient(tmp_path / "first")
    phone.ask("players", {"name": NAME, "rate": 0.4})
    phone.ask("tally", day_of(9))
    phone.ask("game", short_game())
    return phone


@pytest.fixture
def second(tmp_path):
    return DeviceClient(tmp_path / "second")


def day_of(taps):
    return tally(NAME, MARKS[:taps], id="0123456789abcdef", date=DAY, revision=taps)


def days(phone):
    return [(day["date"][:10], day["n"]) for day in phone.ask("progress", {"player": NAME})["days"]]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def as_a_spreadsheet_saves(data, separator, encoding):
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig").replace(f",{DAY},", ",3/4/2026,"))))
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*row, "", ""] for row in rows)
    return text.getvalue().encode(encoding)


def test_an_archive_unpacks_to_a_folder_that_the_readers_take(first, second, tmp_path):
    archive = first.ask("export")
    data = base64.b64decode(archive["data"])
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path / "out")
    assert cs.read_practice(tmp_path / "out" / "practice")["made"].sum() == 6
    assert len(cs.read_shots(tmp_path / "out" / "rounds")) == 4
    assert second.bring_in((archive["name"], data)) == ["Brought in: 2 new sheets, 1 player."]
    assert second.files == first.files
    assert second.bring_in((archive["name"], data))[0] == NOTHING
    assert second.files == first.files


def test_renamed_sheets_bring_their_player_and_count_once(first, second):
    sheets = [(f"{part} (1).csv", first.sheet(part)[1]) for part in ("practice", "rounds")]
    assert second.bring_in(*sheets, *sheets) == [
        "Brought in: 2 new sheets, 1 player.",
        "Here already, and not counted twice: 2 sheets.",
    ]
    assert second.files == first.files


def test_only_a_later_revision_takes_a_sheets_place(first, second):
    second.ask("players", {"name": NAME, "rate": 0.6})
    second.ask("tally", day_of(4))
    assert (
        "as new or newer: 2 files" in first.bring_in(*map(second.sheet, ("practice", "players")))[1]
    )
    assert second.bring_in(first.sheet("practice")) == ["Brought in: 1 updated sheet."]
    assert days(first) == days(second) == [(DAY, 9)]
    assert first.ask("club")["members"][0]["rate"] == 0.4


def test_sheets_whose_taps_were_all_undone_come_in_too(first, second):
    second.bring_in(first.sheet("practice"), first.sheet("rounds"))
    first.ask("tally", day_of(0) | {"revision": 18})
    name, _ = first.sheet("rounds")
    first.ask("game", short_game(id=name[11:-4], revision=8, rounds=[]))
    second.bring_in(first.sheet("practice"), first.sheet("rounds"))
    assert second.files == first.files


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_sheets_that_a_spreadsheet_saved_are_restored(first, second, separator, encoding):
    saved = [
        (f"{part}.csv", as_a_spreadsheet_saves(first.sheet(part)[1], separator, encoding))
        for part in ("practice", "rounds")
    ]
    second.bring_in(*saved)
    assert second.files == first.files
    assert first.bring_in(*saved)[1] == "Here already, and not counted twice: 2 sheets."


def test_a_first_line_that_has_lost_its_quotation_marks_is_still_read(first, second):
    name, data = first.sheet("rounds")
    stamp, _, body = data.decode("utf-8-sig").partition("\n")
    bare = stamp[1:-1].replace('""', '"')
    second.bring_in(("game.csv", f"{bare}\n{body}".encode()))
    assert second.sheet("rounds") == (name, data)


def test_a_sheet_without_its_first_line_is_not_counted_twice(first):
    name, data = first.sheet("practice")
    _, _, body = data.partition(b"\n")
    assert first.bring_in((name, body), ("mine.csv", body))[0] == NOTHING


def test_a_sheet_that_no_phone_wrote_comes_in_once(second):
    sheet = f"Name;Date;Tries;Made\n{NAME};{DAY};20;11\n".encode()
    assert second.bring_in(("a.csv", sheet)) == ["Brought in: 1 new sheet, 1 player."]
    assert second.bring_in(("b.csv", sheet.replace(b";", b",")))[0] == NOTHING
    assert days(second.restarted()) == [(DAY, 20)]


def test_a_zipped_folder_of_an_earlier_release_comes_in_without_its_key(second, tmp_path):
    club = shutil.copytree(ROOT / "tests" / "promises" / "stored" / "club-1", tmp_path / "club")
    (club / ".key").write_text("secret")
    cs.Board(friction=0.05).save(club / "board.json")
    files = {str(path.relative_to(tmp_path)): path.read_bytes() for path in club.rglob("*.*")}
    lines = second.bring_in(("club.zip", zipped(files | {"club/reports/report-0.html": "<html>"})))
    assert lines == ["Brought in: 2 new sheets, 1 player, 1 measured board."]
    assert len(second.files) == len(files) - 1
    assert len(second.ask("games")) == 1


BAD_FILES = {
    "empty": lambda game: b"",
    "a photo": lambda game: (DATA / "position.jpg").read_bytes()[:2000],
    "a workbook": lambda game: zipped({"[Content_Types].xml": ""}),
    "a cut zip": lambda game: zipped({"a.csv": game})[:-30],
    "a zip in a zip": lambda game: zipped({"bad": zipped({"a.csv": game})}),
    "a huge zip": lambda game: zipped({"a.csv": bytes(31_000_000)}),
    "other JSON": lambda game: b'{"format": "crokistats player"}',
    "nobody's tallies": lambda game: b"attempts,made\n10,5\n",
    "impossible tallies": lambda game: b"player,attempts,made\nSample A,10,50\n",
    "nobody's game": lambda game: game.partition(b"\n")[2],
    "an impossible game": lambda game: game.replace(b"them,0,1,open", b"them,0,5,open"),
    "two games": lambda game: game + game,
    "unknown rules": lambda game: game.replace(b"tournament", b"other"),
    "a later format": lambda game: game.replace(b'""version"": 1', b'""version"": 9'),
    "another place": lambda game: game.replace(b'""file"": ""2026', b'""file"": ""../'),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_in_one_line_and_changes_nothing(first, second, kind):
    nothing, refusal = second.bring_in(("bad", BAD_FILES[kind](first.sheet("rounds")[1])))
    assert nothing == NOTHING
    assert refusal.startswith("bad")
    assert "\n" not in refusal
    assert second.files == {}
