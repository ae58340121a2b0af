"""Whole playbooks: their table, their strategy, their map, their page and their command."""

import io
import pickle
from dataclasses import replace

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from pypdf import PdfReader

import crokistats as cs
from crokistats.strategy.playbook import findings

KEYS = ["zone", "twenties_lead", "has_hammer"]
EXACT = cs.Player(1.3, 0.1)


@pytest.fixture(scope="module")
def book():
    return cs.playbook("60%", "60%", n=6)


def costs_of(book, zone, lead, has_hammer):
    return book.table.set_index(KEYS).loc[(zone, lead, has_hammer)].set_index("goal")["cost"]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"n": 1}, "number of spots"),
        ({"opponent": "nobody"}, "opponent"),
        ({"rules": cs.Rules(discs=1)}, "one disc a side"),
    ],
)
def test_bad_input_is_refused(keywords, cause):
    with pytest.raises(cs.InputError, match=cause):
        cs.playbook(EXACT, **keywords)


def test_the_command_refuses_before_it_works(run, tmp_path):
    (tmp_path / "mine.pdf").write_text("my own")
    assert "mine.pdf" in run("playbook", "--out", "mine.pdf", status=2).err
    assert "--paper is for a page" in run("playbook", "--paper", "letter", status=2).err


@pytest.mark.slow
def test_the_table_has_a_row_for_each_situation_and_plan(book):
    table = book.table
    situations = table.groupby(KEYS, observed=True)
    assert situations.ngroups == 13 * 7 * 2
    assert not table.duplicated([*KEYS, "plan"]).any()
    assert table["zone"].dtype == cs.zone([0], [150]).dtype
    assert (situations["cost"].min() == 0).all()
    assert (situations["is_advised"].sum() == 1).all() and situations["is_advised"].first().all()
    assert table["cost"].between(table["low"], table["high"]).all()
    assert table["cost"].between(table["hand_low"], table["hand_high"]).all()
    assert (table["hand_high"] - table["hand_low"]).max() > 0.02
    worse = table[table["verdict"] == "worse"]
    assert len(worse) and (worse[["low", "hand_low"]] > 0).all(axis=None)


@pytest.mark.slow
def test_the_plans_are_sound(book):
    at_a_hanger = costs_of(book, "hanger", 0, False)
    assert at_a_hanger["peel"] > at_a_hanger["takeout_twenty"] + 0.1
    far_away = costs_of(book, "far 5", 0, True)
    assert far_away["hide and not takeout"] > far_away["takeout"]
    advised = book.table[book.table["is_advised"]]
    assert "takeout_twenty" not in set(advised.loc[advised["zone"] == "far 5", "goal"])


@pytest.mark.slow
def test_the_rules_are_a_strategy_that_beats_a_habit(book):
    assert 3 <= len(book.rules) <= 8
    strategies = {"rules": pickle.loads(pickle.dumps(book)).strategy, "peel": "peel"}
    table = cs.compare_strategies(strategies, "60%", "60%", n=60, seed=1)
    assert table.loc["peel", "verdict"] == "worse"


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_page_is_one_page_with_the_rules_and_their_cost(book, tmp_path, paper, width):
    path = tmp_path / "card.pdf"
    book.save(path, paper=paper, title="#Ann *v* <Bo>")
    (page,) = PdfReader(io.BytesIO(path.read_bytes())).pages
    text = " ".join(page.extract_text().split())
    assert round(page.mediabox.width) == width
    assert "#Ann *v* <Bo>" in text
    assert f"{len(book.rules)}. Otherwise" in text
    assert f"by {book.behind_best.rate:.2f} points a game" in text
    assert f"n = {book.behind_best.n} rounds" in text


@pytest.mark.slow
def test_the_map_letters_each_zone(book):
    assert len(book.plot().figure.axes) > 10
    _, ax = plt.subplots()
    assert book.plot(ax, twenties_lead=-1, has_hammer=True) is ax
    assert len(ax.texts) == 13 and ax.get_title() == "One 20 behind, your hammer"


@pytest.mark.slow
def test_a_soft_shot_pays_for_the_replies_that_self_play_misses(monkeypatch):
    def soft_costs(loss):
        valuer = findings.Valuer
        monkeypatch.setattr(valuer, "measured_in", lambda turns, seating: valuer(seating, loss))
        table = cs.playbook(EXACT, EXACT, n=2, rules=cs.Rules(discs=3)).table
        assert (table["hand_low"] == table["cost"]).all()
        return table.loc[table["plan"] == "Touch and hide", "cost"].mean()

    assert soft_costs(3.0) > soft_costs(0.0) + 0.005


@pytest.mark.slow
def test_under_the_classic_rules_the_lead_changes_nothing(tmp_path):
    rules = replace(cs.Rules.named("classic"), discs=4)
    book = cs.playbook(EXACT, EXACT, n=2, rules=rules)
    pd.testing.assert_series_equal(
        costs_of(book, "near 10", -3, True), costs_of(book, "near 10", 2, True)
    )
    assert book.strategy(cs.RoundState("opp 5 @ 3:00", discs_left=(1, 0))) == ("points",)
    assert "points a round" in str(book)
    book.save(tmp_path / "card.html")
    assert "Any score, your hammer" in (tmp_path / "card.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_short_round_of_doubles_has_only_the_scores_that_it_can_reach(tmp_path):
    book = cs.playbook([EXACT, EXACT], EXACT, n=2, rules=cs.Rules(doubles_discs=1))
    scores = set(zip(book.table["twenties_lead"], book.table["has_hammer"], strict=True))
    assert scores == {(0, True), (0, False), (1, False)}
    assert not costs_of(book, "left 10", 0, True).equals(costs_of(book, "right 10", 0, True))
    book.save(tmp_path / "card.pdf")
    with pytest.raises(cs.InputError, match="No round has that score"):
        book.plot(plt.subplots()[1], twenties_lead=3)


@pytest.mark.slow
def test_the_command_gives_the_playbook_of_python(run, tmp_path):
    data = run("playbook", "--player", "70%", "--spots", 2, "--out", "card.html", "--json")
    expected = cs.playbook("70%", n=2).to_dict()
    assert {key: data[key] for key in expected} == expected
    assert "Play the first rule that fits" in (tmp_path / "card.html").read_text(encoding="utf-8")
