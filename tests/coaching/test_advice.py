"""What a report tells whom."""

import dataclasses
import re

import pandas as pd
import pytest

import crokistats as cs
from crokistats.players.scaling import factor_for_played_rate, with_errors_scaled
from scripts.simulated_sheets import open_twenties, stops
from tests.coaching.reading import text_of
from tests.paths import DATA

# The errors of aim and of weight, before they are resized to give one open-20 rate.
ERRORS_OF_THE_POOR = {"weight": (1.1, 0.3), "aim": (2.6, 0.06)}


@pytest.mark.slow
def test_poor_weight_and_poor_aim_at_one_rate_get_their_own_first_action(no_cards, tmp_path):
    for fault, errors in ERRORS_OF_THE_POOR.items():
        shape = cs.Player(*errors, aim_growth=0.15, flub_rate=0.05)
        player = with_errors_scaled(shape, factor_for_played_rate(shape, 0.45, cs.Board()))
        sheet = pd.DataFrame([open_twenties(player, 200, 0), stops(player, 50, 0)])
        actions = cs.report(sheet, tmp_path / "report.html").actions
        assert f"your {fault}" in actions["action"][0]
        assert 0 < actions["low"][0] < actions["gain"][0] < actions["high"][0]
        assert actions["gain"].is_monotonic_decreasing


def test_counts_alone_say_less_and_what_to_record(quick, tmp_path):
    sheet = pd.DataFrame({"attempts": [100], "made": [55]})
    written = cs.report(sheet, tmp_path / "report.html", full=True)
    assert written.actions["action"][0] == "Steady your open 20"
    assert list(written.actions) == ["action", "gain", "low", "high", "n"]
    text = text_of(written.path)
    for words in ("tally each miss", "no drill of these on record", "from 100 shots"):
        assert words in text
    for claim in (" mm", "You miss", "weaker half", "By lane", "Over time"):
        assert claim not in text


def test_a_lean_and_a_habit_are_priced(quick, tmp_path):
    player = dataclasses.replace(cs.Player.level("competitive"), speed_bias=0.2)
    actions = set(cs.report(player, tmp_path / "report.html", habit="peel").actions["action"])
    assert {"Take some weight off: you miss long", "Choose your shot by the score"} <= actions


@pytest.mark.slow
def test_a_strategy_of_ones_own_is_priced_as_a_habit(quick, tmp_path):
    def always_peel(state):
        return "peel"

    written = cs.report("55%", tmp_path / "report.html", habit=always_peel)
    assert written.actions["action"][0] == "Choose your shot by the score"
    assert "Your habit is to play by “always_peel”" in text_of(written.path)


@pytest.mark.slow
def test_the_seed_decides_the_numbers(quick, tmp_path, me):
    one, same, other = (
        cs.report(me, tmp_path / f"{k}.pdf", seed=seed) for k, seed in enumerate((1, 1, 2))
    )
    assert one.path.read_bytes() == same.path.read_bytes()
    assert one.actions["gain"][0] != other.actions["gain"][0]


@pytest.mark.slow
def test_since_last_time_counts_only_the_later_shots(quick, tmp_path):
    sheet = pd.DataFrame(
        {"date": ["2026-01-05", "2026-03-02"], "attempts": [300, 200], "made": [120, 130]}
    )
    cs.fit(sheet[:1]).save(tmp_path / "then.json")
    text = text_of(cs.report(sheet, tmp_path / "report.html", since=tmp_path / "then.json").path)
    assert "dated after 5 January 2026" in text
    assert "n = 300" in text and "n = 200" in text and ") better" in text
    again = cs.report(sheet[:1], tmp_path / "report.html", since=tmp_path / "then.json")
    assert "nothing to compare" in text_of(again.path)


def test_since_refuses_records_that_may_share_shots(tmp_path):
    undated = pd.DataFrame({"attempts": [100], "made": [40]})
    dated = undated.assign(date="2026-01-05")
    with_date = tmp_path / "dated.json"
    without_date = tmp_path / "undated.json"
    cs.fit(dated).save(with_date)
    cs.fit(undated).save(without_date)
    for now, then, cause in [
        (undated, with_date, "record has no dates"),
        (dated, without_date, "profile has no date"),
        (with_date, with_date, "does not say when its shots began"),
    ]:
        with pytest.raises(cs.InputError, match=cause):
            cs.report(now, tmp_path / "report.html", since=then)
    assert not (tmp_path / "report.html").exists()


@pytest.mark.slow
def test_since_last_time_counts_only_the_later_games(quick, tmp_path):
    games = cs.read_matches(DATA / "league.csv")
    middle = games["date"].sort_values().iloc[len(games) // 2]
    then, later = (
        cs.fit(part, "Sample C") for _, part in games.groupby(games["date"] > middle, sort=True)
    )
    then.save(tmp_path / "then.json")
    out = tmp_path / "report.html"
    text = text_of(cs.report(games, out, "Sample C", since=tmp_path / "then.json").path)
    rate = later.table.loc["open_twenty"]
    assert f"only the shots in matches dated after {middle.day} {middle:%B %Y}" in text
    assert re.search(rf"{100 * rate['estimate']:.1f} \([^)]*\), n = {rate['n']} ", text)


def test_a_profile_keeps_what_its_fit_knew(quick, tmp_path):
    sheet = pd.DataFrame({"player": ["Sample A"], "attempts": [80], "made": [40]})
    cs.fit(sheet).save(tmp_path / "me.json")
    text = text_of(cs.report(tmp_path / "me.json", tmp_path / "report.html").path)
    for words in ("Sample A", "from 80 shots", "Nothing yet shows why you miss"):
        assert words in text


@pytest.mark.slow
def test_since_last_time_keeps_to_the_profiles_context(quick, tmp_path):
    sheet = pd.DataFrame(
        [
            ("2026-01-05", "drill", 500, 300),
            ("2026-03-02", "drill", 500, 350),
            ("2026-03-03", "match", 100, 45),
        ],
        columns=["date", "context", "attempts", "made"],
    )
    cs.fit(sheet[:1]).save(tmp_path / "then.json")
    text = text_of(cs.report(sheet, tmp_path / "report.html", since=tmp_path / "then.json").path)
    change, verdict = re.search(r"n = 500 ([+-][0-9.]+) \(.*?\) (\w+)", text).groups()
    assert float(change) == pytest.approx(10, abs=1)
    assert verdict == "better"
    assert "only the shots in drills" in text


def test_the_open_twenty_counts_only_the_shots_from_its_own_lane(quick, tmp_path):
    undated = pd.read_csv(DATA / "season.csv", comment="#").drop(columns="date")
    written = cs.report(undated, tmp_path / "report.html")
    assert "from 400 shots" in text_of(written.path)
