"""The table of shots for recorded rounds, and reading either table as a record."""

import functools

import numpy as np
import pandas as pd
import pytest

import crokistats as cs
from crokistats.game.recorded_round import RECORD_COLUMNS
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.records.shots import files
from crokistats.records.shots.reader import shot_record_in
from tests.paths import DATA

TAGS = [tag.value for tag in Tag]
SIDES = ("60%", "30%")
MIDDLE = cs.RoundState("opp 15 @ 2:00; me 10 @ 7:00", (2, 1), (3, 2))
HEAD = "by,my_twenties,their_twenties,position,plan\n"


@functools.cache
def simulated(start=None, seed=0):
    return cs.play_shots(*SIDES, 3, start, seed=seed)


def assert_same_table(found, played):
    expected = played.astype(dict.fromkeys(TAGS, "boolean")).reset_index(drop=True)
    pd.testing.assert_frame_equal(found, expected, atol=1e-5)


def shots_of(source):
    record = shot_record_in(source, Setting())
    return [[shot._replace(row="") for shot in each.shots] for each in record.rounds], record.news


@pytest.mark.parametrize("start", [None, MIDDLE])
def test_a_simulated_table_passes_through_unchanged(start):
    assert_same_table(cs.shot_table(simulated(start), *SIDES), simulated(start))


def test_any_rows_in_any_order_pass_through():
    mine = simulated().query("by == 'me' and round > 0")
    found = cs.shot_table(mine.sample(frac=1, random_state=0), *SIDES)
    assert_same_table(found.sort_values(["round", "shot"], ignore_index=True), mine)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sides", "keywords"),
    [
        (SIDES, {}),
        ((["60%", "30%"], ["30%", "60%"]), {}),
        (SIDES, {"rules": "classic"}),
        (SIDES, {"rules": cs.Rules(no_hiding=False)}),
    ],
)
def test_the_boards_alone_give_the_situations_and_no_wrong_tag(sides, keywords):
    played = cs.play_shots(*sides, 20, styles=("best", "usual"), **keywords)
    found = cs.shot_table(played[["round", *RECORD_COLUMNS]], *sides, **keywords)
    known = found.notna()
    unknown = {name for name in found if not known[name].any()}
    assert {"plan", "place", "stick", "roll", "open_twenty", "combination"} <= unknown
    assert known[["valid", "twenty", "takeout", "stay", "peel"]].mean().min() > 0.95
    assert known[["points_lead", "before", "after", "result", "position_before"]].all(axis=None)
    # A simulated shot that is meant to miss a lone disc has no target.
    known.loc[played["target_x"].isna(), ["target_x", "target_y", "target_zone"]] = False
    for name in found:
        rows = known[name]
        pd.testing.assert_series_equal(
            found[name][rows], played[name][rows], check_dtype=name not in TAGS, atol=1e-5
        )


def test_a_sheet_stands_beside_simulated_rounds():
    mine = cs.shot_table(DATA / "round.csv", *SIDES)
    both = pd.concat({"mine": mine, "simulated": simulated()}, names=["source"])
    assert both.dtypes.equals(mine.dtypes)
    counts = both.groupby("source")[["twenty", "stick", "hide"]].count()
    assert counts.to_numpy().tolist() == [[16, 0, 0], [48, 48, 48]]
    peel = mine.iloc[7]
    assert peel[["by", "plan_kind", "target_zone", "peel"]].tolist() == ["me", "peel", "near 10", 1]
    assert mine["result"].tolist() == [1, 0] * 8
    assert shots_of(mine) == shots_of(DATA / "round.csv")


def test_what_a_sheet_cannot_show_is_missing(sheet):
    rows = (
        "me,0,0,me 15 @ 6:00,\n"
        "them,0,0,same,\n"  # It may have grazed my disc on its way to the ditch.
        "me,0,0,me 15 @ 6:00; me 10 @ 12:00,\n"  # The shooter may have taken my disc's place.
        "them,0,0,me 15 @ 6:00; opp 5 @ 3:00,takeout\n"  # Which disc was it meant for?
    )
    found = cs.shot_table(sheet(HEAD + rows), *SIDES)
    assert found["valid"].isna().all()
    assert found["in_15"].tolist() == [True, False, pd.NA, False]
    assert found["target_x"].notna().tolist() == [False, True, False, False]
    assert found["position"][1] == "me 15 @ 6:00"
    assert found["result"].isna().all()
    assert np.allclose(found["after"][:-1], 1 - found["before"][1:])


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_saved_table_with_other_columns_reads_alike_and_with_no_note(suffix, tmp_path):
    played = simulated(MIDDLE)
    mine = played.assign(player="Sample A", opponent="Sample B", goal="win", board="slow")
    mine = pd.concat({"all": mine}, names=["source"]).set_index("round", append=True, drop=False)
    path = tmp_path / f"shots{suffix}"
    mine.to_csv(path) if suffix == ".csv" else mine.droplevel("round").to_parquet(path)
    rounds, news = shots_of(played)
    assert [[shot.number for shot in shots] for shots in rounds] == [[12, 13, 14, 15, 16]] * 3
    assert shots_of(mine) == (rounds, ()) == (rounds, news)
    assert shots_of(path) == (rounds, ())


def test_simulations_are_copies_only_if_they_are_the_same_throughout(tmp_path):
    simulated().to_csv(tmp_path / "shots.csv")
    partly = pd.concat([simulated().query("round < 2"), simulated(seed=1).query("round == 2")])
    partly.to_csv(tmp_path / "shots 2.csv")
    assert len(cs.read_shots(tmp_path)) == 96
    simulated().to_parquet(tmp_path / "again.parquet")
    found = cs.read_shots([tmp_path / "shots.csv", tmp_path / "again.parquet"])
    assert len(found) == 48
    assert "is a copy" in found.attrs["notes"][0]
    joined = cs.read_shots(pd.concat([simulated().query("round == 0")] * 2))
    assert joined["round"].tolist() == [1] * 16 + [2] * 16


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table.query("by == 'me'"), "shot 14 follows shot 12.* whole rounds"),
        (lambda table: table.assign(discs_left=table["discs_left"] + 4), "a side has 12 discs"),
        (lambda table: table[:1].assign(position_before=None), "shot 11 has no row"),
        (lambda table: table[:1].assign(their_twenties_before=7), "more discs are on the board"),
        (lambda table: table[:1].assign(shot=0), "'shot' is 0"),
        (lambda table: pd.concat([table] * 7), "over the limit of 100 shots"),
    ],
)
def test_a_review_refuses_in_one_line(change, words, monkeypatch):
    monkeypatch.setattr(files, "MOST_SHOTS", 100)
    with pytest.raises(cs.InputError, match=words) as refusal:
        cs.review(change(simulated(MIDDLE)), *SIDES)
    assert len(refusal.value.faults) == 1


def test_parquet_that_is_damaged_or_too_long_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "shots.parquet"
    simulated().to_parquet(path)
    monkeypatch.setattr(files, "MOST_SHOTS", 40)
    with pytest.raises(cs.InputError, match=r"shots\.parquet is over the limit of 40 shots"):
        cs.fit(path)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(cs.InputError, match="is damaged"):
        cs.fit(path)


@pytest.mark.slow
def test_a_round_from_the_middle_is_reviewed_as_the_end_of_the_whole():
    whole = simulated().query("round == 0")
    found, expected = (
        cs.review(shots, *SIDES, thorough=False) for shots in (whole.query("shot > 11"), whole)
    )
    assert found.notes == ()
    pd.testing.assert_frame_equal(found.table, expected.table[11:].reset_index(drop=True))


@pytest.mark.slow
def test_a_fit_to_simulated_shots_recovers_the_player():
    player = cs.Player(aim_sd=1.4, speed_sd=0.09, speed_bias=0.04)
    shots = cs.play_shots(player, "70%", 60)
    found = cs.fit(shots[shots["by"] == "me"]).table
    for name in ("aim_sd", "speed_sd", "speed_bias"):
        assert found.loc[name, "low"] < getattr(player, name) < found.loc[name, "high"]
    assert found.loc["speed_bias", "low"] > 0


@pytest.mark.slow
def test_a_disc_laid_short_on_purpose_is_no_missed_20():
    shots = cs.play_shots("25%", "25%", 10, styles=("usual", "usual"))
    mine = shots.query("by == 'me' and position_before == 'open'")
    tries = (mine["plan_kind"] == "open_twenty").sum()
    assert 0 < tries < len(mine)
    assert f"of {tries} open 20s" in str(cs.fit(mine))
