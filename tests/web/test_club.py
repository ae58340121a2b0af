"""The club's folder, without a server. What a phone sends becomes files for the other commands."""

import pytest

import crokistats as cs
from crokistats.coaching.exercises import EXERCISES, pass_mark
from crokistats.web.answers.practising import drill_view
from crokistats.web.club import games, members, sheets, tallies
from crokistats.web.club.folder import Folder
from crokistats.web.fields import Fields
from crokistats.web.server.listening import ranked
from tests.web.serving import new_sheet, tally

BOARD = cs.Board()
NAMES = [
    "Sample A",
    "Żółć O'Neil, Jr",
    '=HYPERLINK("x")',
    "<script>alert(1)</script>",
    "../../up",
    "山田",
    "CON",
]


@pytest.fixture
def folder(tmp_path):
    return Folder.opened(tmp_path / "club")


def keep_tally(folder, fields):
    sheet = tallies.tally_sheet(Fields(fields), folder)
    sheets.keep(sheet, folder)
    return sheet.path


def game_of(folder, *rounds, **fields):
    """Each round is its starter, and the 20s after each shot."""
    played = [
        {"starter": starter, "shots": [{"discs": [], "twenties": list(pair)} for pair in twenties]}
        for starter, twenties in rounds
    ]
    sent = new_sheet(rules="tournament", me="Sample A", them="55%", rounds=played) | fields
    return games.game_in(Fields(sent), folder, BOARD)


def test_a_tally_is_a_practice_sheet(folder):
    path = keep_tally(folder, tally("Sample A", ["made", "short", "made", "left", "left"]))
    (row,) = cs.read_practice(path).to_dict("records")
    wanted = {"player": "Sample A", "attempts": 5, "made": 2, "short": 1, "left": 2}
    assert {name: row[name] for name in wanted} == wanted
    assert cs.read_practice(path).attrs["notes"] == ()


@pytest.mark.parametrize("drill", EXERCISES)
def test_every_drill_has_a_pass_mark_and_counts_in_the_fit(folder, drill):
    exercise = EXERCISES[drill]
    keep_tally(folder, tally("Sample A", ["made", (exercise.ways or ["missed"])[0]] * 6, drill))
    keep_tally(folder, tally("Sample A", ["made", "long"] * 6))
    assert not any("left out" in line.lower() for line in cs.fit(folder.practice).left_out)
    weak, strong = (
        pass_mark(exercise, cs.Player.level(level), BOARD) for level in ("novice", "champion")
    )
    practised = pass_mark(exercise, cs.Player.level("novice"), BOARD, 50, 50)
    assert 1 <= weak.made <= strong.made <= exercise.tries
    # In an easy drill even a novice's mark is every try. A better player then passes more often.
    assert (weak.made, weak.chance) < min(
        (strong.made, strong.chance), (practised.made, practised.chance)
    )


def test_a_tap_counts_once_and_a_late_copy_undoes_nothing(folder):
    second = tally("Sample A", ["made", "made"], revision=2)
    first = tally("Sample A", ["made"], id=second["id"])
    for sent in (first, second, second, first):
        keep_tally(folder, sent)
    assert cs.read_practice(folder.practice)["made"].tolist() == [2]


def test_a_sheet_whose_taps_are_all_undone_spoils_nothing(folder):
    # The earlier date has the empty sheet read first, whatever the random ids. That is the hard
    # order: attempts of 0 and then 1 look like the numbers of single shots.
    keep_tally(folder, tally("Sample A", [], date="2026-03-30"))
    keep_tally(folder, tally("Sample A", ["made"]))
    assert cs.read_practice(folder.practice)["attempts"].tolist() == [1]
    found, faults = tallies.tallies_of(folder, "Sample A")
    assert (len(found.record.rows), faults) == (1, [])


def test_a_sheet_that_was_edited_is_set_aside_before_it_is_replaced(folder):
    sent = tally("Sample A", ["made"])
    path = keep_tally(folder, sent)
    edited = path.read_bytes() + b"Sample A,2026-03-31,open 20,,left,10,5,,,,\n"
    path.write_bytes(edited)
    keep_tally(folder, sent | {"revision": 2})
    assert [each.read_bytes() for each in (folder.root / "set-aside").iterdir()] == [edited]


def test_a_sheet_of_a_newer_version_is_left_alone(folder):
    sent = tally("Sample A", ["made"])
    path = keep_tally(folder, sent)
    path.write_bytes(path.read_bytes().replace(b'""version"": 1', b'""version"": 2'))
    with pytest.raises(cs.InputError, match="version"):
        keep_tally(folder, sent | {"revision": 2})


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_and_chooses_no_path(folder, name):
    members.add_member(folder, tallies.as_member_name(name), 0.4)
    path = keep_tally(folder, tally(name, ["made"]))
    assert cs.read_practice(path)["player"].tolist() == [name]
    assert not path.read_text(encoding="utf-8").splitlines()[-1].lstrip('"').startswith("=")
    assert [member.name for member in members.members_in(folder)[0]] == [name]
    files = [each for each in folder.root.parent.rglob("*") if each.is_file()]
    assert sorted(each.parent.name for each in files) == ["players", "practice"]
    assert all(set(each.stem) <= set("0123456789abcdef-") for each in files)


@pytest.mark.parametrize("name", ["", "  ", "55%", "Total", "x" * 41])
def test_a_name_that_a_sheet_would_lose_is_refused(name):
    with pytest.raises(cs.InputError, match="name"):
        tallies.as_member_name(name)


def test_another_spelling_is_the_same_member(folder):
    first = members.add_member(folder, "Sample A", 0.4)
    assert members.add_member(folder, "sample  a", 0.4) == first
    with pytest.raises(cs.InputError, match="player 'Sample A' already"):
        members.add_member(folder, "sample  a", 0.9)
    saved = cs.Player.load(members.profile_path(folder, "SAMPLE A"))
    assert saved == cs.Player.from_open_twenty(0.4)


def test_a_damaged_file_is_named_and_the_rest_are_read(folder):
    members.add_member(folder, "Sample A", 0.4)
    (folder.players / "broken.json").write_text("{")
    found, (fault,) = members.members_in(folder)
    assert len(found) == 1
    assert str(fault).startswith("players/broken.json is left out.")


@pytest.mark.parametrize(
    "change", [{"id": "../x"}, {"date": "../2026"}, {"revision": 0}, {"sets": [{"drill": "x"}]}]
)
def test_a_malformed_tally_writes_nothing(folder, change):
    with pytest.raises(cs.InputError):
        keep_tally(folder, tally("Sample A", ["made"]) | change)
    assert not list(folder.practice.iterdir())


def test_a_game_is_scored_and_is_a_record_of_shots(folder):
    won = [(1, 0)] * 16
    tied = [(0, 0)] * 16
    game = game_of(folder, (0, won), (1, tied), (0, won[:3]))
    assert game.score(BOARD) == games.GameScore(
        totals=[(20, 0), (0, 0), (20, 0)], points=(3, 1), is_over=False, next_starter=0
    )
    sheets.keep(game.sheet, folder)
    assert cs.read_shots(game.sheet.path).groupby("round").size().tolist() == [16, 16, 3]
    assert [each["shots"] for each in games.games_in(folder)] == [35]
    assert game_of(folder, *[(0, won)] * 4).score(BOARD).is_over


@pytest.mark.parametrize("plan", games.PLANS)
def test_a_shots_plan_is_written_as_it_was_sent(folder, plan):
    shot = {"discs": [], "twenties": [0, 0], "plan": plan}
    game = game_of(folder, rounds=[{"starter": 0, "shots": [shot]}])
    sheets.keep(game.sheet, folder)
    assert game.sheet.path.read_text(encoding="utf-8").endswith(f",{plan}\n")


def test_doubles_go_clockwise(folder):
    game = game_of(folder, (1, [(0, 0)] * 5), doubles=True)
    sheets.keep(game.sheet, folder)
    shooters = cs.read_shots(game.sheet.path)["by"].tolist()
    assert shooters == ["left", "partner", "right", "me", "left"]


@pytest.mark.parametrize(
    "rounds", [[(1, [(1, 0)])], [(0, [(1, 0), (0, 0)])], [(0, [(0, 0)]), (1, [])]]
)
def test_a_game_that_cannot_have_happened_is_refused(folder, rounds):
    with pytest.raises(cs.InputError, match="round"):
        game_of(folder, *rounds)


def test_discs_tapped_on_a_peg_or_each_other_are_recorded_where_they_can_lie(folder):
    x, y = BOARD.pegs[0]
    discs = [{"id": number, "mine": not number % 2, "x": x, "y": y} for number in range(16)]
    shots = [{"discs": discs[:count], "twenties": [0, 0]} for count in range(1, 17)]
    game = game_of(folder, rounds=[{"starter": 0, "shots": shots}])
    sheets.keep(game.sheet, folder)
    assert len(cs.read_shots(game.sheet.path)) == 16
    assert len(cs.Position.parse(game.sheet.rows[-1][4]).discs) == 16


def test_the_key_is_random_and_is_kept(folder, tmp_path):
    assert folder.key() == Folder.opened(folder.root).key()
    assert folder.key() != Folder.opened(tmp_path / "other").key()


def test_a_homes_address_is_offered_before_a_containers():
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.5"]
    assert ranked(addresses) == ["192.168.1.5", "172.17.0.1"]


def test_a_round_after_the_last_does_not_change_the_game(folder):
    won = [(1, 0)] * 16
    lost = [(0, 1)] * 16
    score = game_of(folder, (0, won), (1, lost), (0, won), (1, lost), (0, won)).score(BOARD)
    assert score.is_over
    assert score.points == (4, 4)


@pytest.mark.parametrize("drill", EXERCISES)
def test_every_drill_has_a_diagram_with_no_cloud(folder, drill):
    shot = drill_view(folder, "55%", drill)["shot"]
    assert shot["events"]
    assert shot["cloud"] == {"works": [], "fails": [], "struck": []}
