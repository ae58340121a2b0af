"""Practising, by touch in a browser 390 px wide, against the real server."""

import datetime as dt
import re

import pytest

import crokistats as cs
from crokistats.coaching.exercises import EXERCISES
from tests.web.phone import Phone
from tests.web.serving import QUESTION, Server

pytestmark = pytest.mark.slow

SAVED = "Saved on the laptop"
GUESS = "Your advice assumes 80% of open 20s, by your own guess"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served") / "club") as running:
        yield running
        assert running.log.read_text() == ""


@pytest.fixture
def name(request):
    """A player for this test alone."""
    return f"Sample {request.node.name[-25:].replace('_', '')}"


@pytest.fixture
def phone(chromium, server, name):
    """The phone of a new player who guesses 8 in 10, at the drill of open 20s."""
    opened = Phone(chromium, server.address, timezone_id="UTC")
    opened.tap("Practise")
    opened.page.locator(".who").tap()
    opened.choose("Of 10 shots at an empty board, how many drop?", "0.8")
    opened.page.get_by_label("Your name").fill(name)
    opened.tap("Add me")
    opened.page.locator("dialog").wait_for(state="detached")
    opened.see("You should make")
    yield opened
    opened.context.close()
    assert opened.errors == []


def number_in(phone, pattern):
    return int(re.search(pattern, phone.see(re.compile(pattern)))[1])


def tally(phone, made, missed, miss="Long"):
    phone.tap(*["Made"] * made, *[miss] * missed)


def rows_of(server, name):
    table = cs.read_practice(server.folder / "practice")
    return table[table["player"] == name]


def test_takeouts_leave_the_guess(phone):
    phone.choose("The drill", "near")
    tally(phone, 21, 4, "Missed")
    phone.tap("Trend")
    assert "Tally 25 open 20s" in phone.see(GUESS)
    phone.see("So far: 21 of 25 tries at “Near takeouts”.")


def test_undoing_a_set_brings_back_the_guess(phone, server, name):
    def advice(player):
        asked = QUESTION | {"position": "opp 15 @ 2:00", "player": player}
        return server.ask("look", asked)["arc"]

    first_mark = phone.see("to pass")
    tally(phone, 11, 14)
    phone.see("set 2 needs")
    assert advice(name) != advice("80%")
    phone.tap(*["Undo"] * 25)
    assert phone.see("to pass") == first_mark
    assert advice(name) == advice("80%")
    phone.page.locator(".who").tap()
    phone.see(GUESS)


def test_undo_is_only_where_its_count_is_seen(phone):
    tally(phone, 2, 1)
    for tab in ("Trend", "Report", "Film"):
        phone.tap(tab)
        assert not phone.button("Undo").is_visible()
    phone.choose("The drill", "left")
    phone.choose("The drill", "middle")
    phone.tap("Undo")
    phone.see("2 of 2 · pass mark")


def test_a_second_set_has_its_own_mark(phone, server, name):
    first_mark = number_in(phone, r"Make (\d+) of 25")
    tally(phone, 11, 13)
    # The laptop's next mark comes only after the second set has started.
    phone.page.route("**/api/drill?*", lambda route: route.abort())
    tally(phone, 3, 0)
    assert phone.see(re.compile("^2 of 2")) == "2 of 2"
    phone.page.unroute("**/api/drill?*")
    mark = number_in(phone, r"2 of 2 · pass mark (\d+)")
    assert mark < first_mark
    assert number_in(phone, r"You should make (\d+)") == mark
    phone.see("Set 2 · 14 of 27 today")
    assert phone.faults() == []
    tally(phone, 10, 0)
    phone.page.reload()
    assert number_in(phone, r"You should make (\d+)") == mark
    assert rows_of(server, name)["target"].tolist() == [f"{first_mark} in 25", f"{mark} in 25"]


def test_a_mark_that_comes_late_is_the_one_that_was_shown(phone):
    mark = number_in(phone, r"Make (\d+) of 25")
    phone.page.route("**/api/drill?*", lambda route: route.abort())
    phone.tap("Long", "Undo")
    tally(phone, 0, 20)
    phone.see(SAVED)
    phone.page.unroute("**/api/drill?*")
    assert number_in(phone, r"0 of 20 · pass mark (\d+)") == mark


def test_a_set_goes_on_past_midnight(phone, server, name):
    def set_clock(day, hour, minute):
        phone.page.clock.set_fixed_time(dt.datetime(2026, 3, day, hour, minute, tzinfo=dt.UTC))

    set_clock(3, 23, 58)
    tally(phone, 7, 3)
    set_clock(4, 0, 2)
    phone.page.reload()
    tally(phone, 1, 0)
    phone.see("8 of 11 · pass mark")
    set_clock(4, 19, 0)
    tally(phone, 1, 0)
    phone.see(re.compile("A new day. The set of (3 Mar|Mar 3) ended at 8 of 11"))
    assert phone.see(re.compile("^1 of 1"))
    assert phone.faults() == []
    phone.see(SAVED)
    rows = rows_of(server, name)
    assert list(zip(rows["date"].dt.day, rows["attempts"], strict=True)) == [(3, 11), (4, 1)]


def test_a_sheet_that_an_earlier_page_stored_goes_on(phone, server, name):
    sheet = {"id": "a" * 16, "revision": 2, "player": name}
    sheet["sets"] = [{"drill": "middle", "marks": ["made", "long"], "passMark": 9}]
    store = """([key, sheet]) => {
        const date = new Date().toISOString().slice(0, 10);
        localStorage.setItem(key, JSON.stringify([{ ...sheet, date }]));
    }"""
    phone.page.evaluate(store, [f"crokistats-1-{server.key}-tallies", sheet])
    phone.page.reload()
    phone.tap("Made")
    phone.see("2 of 3 · pass mark 9 of 25")


def test_the_report_tab_says_how_many_more_tries_it_needs(phone):
    tally(phone, 9, 9)
    phone.tap("Report")
    phone.see("You have tallied 18 open 20s. Tally 7 more")
    assert phone.faults() == []


def test_a_drills_disc_has_one_place(phone):
    phone.choose("The drill", "stick")
    phone.see("Put their disc on the 10 line at 3:00")
    phone.see("Hit their disc on the 10 line at 3:00")
    assert phone.discs() == ["Their disc on the 10 line at 3:00"]


def test_the_report_has_the_pages_pass_marks(phone):
    tally(phone, 13, 12)
    phone.see("set 2 needs")
    tally(phone, 5, 0)
    phone.tap("Report", "Write my report")
    with phone.context.expect_page() as opened:
        phone.page.get_by_role("link", name="Open the report").tap()
    report = opened.value
    report.wait_for_load_state()
    assert "DataFrame" not in report.inner_text("body")
    keys = {
        tuple(exercise.row.get(column, "") for column in ("drill", "position", "from")): key
        for key, exercise in EXERCISES.items()
    }
    homework = report.get_by_role("row").filter(has_text=re.compile(r"\d+ in 25")).all()[:3]
    assert len(homework) == 3
    for row in homework:
        _, _, drill, position, start, _, target, *_ = row.locator("th, td").all_inner_texts()
        phone.choose("The drill", keys[drill, position, start])
        mark = number_in(phone, r"(?:Make|pass mark) (\d+) of 25")
        assert target == f"{mark} in 25"


def test_the_full_report_is_one_tap_away(phone):
    # The request is held back, since that report would keep the server busy for the other tests.
    phone.page.route("**/api/report*", lambda route: None)
    with phone.page.expect_request("**/api/report*") as asked:
        phone.tap("Report", "Write the full report")
    assert asked.value.post_data_json["full"] is True
    assert phone.faults() == []


def test_a_drill_that_is_too_easy_offers_one_with_a_pass_mark(phone):
    phone.choose("The drill", "near")
    phone.see("too easy for you")
    phone.page.get_by_role("button", name="For a pass mark").tap()
    assert 8 <= number_in(phone, r"Make (\d+) of 25") <= 22
