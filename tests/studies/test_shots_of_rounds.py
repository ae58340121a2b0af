"""A study whose table is that of `play_shots`, and strategies of one's own in a study."""

import functools
import shutil
import threading

import pandas as pd
import pytest

import crokistats as cs
from crokistats.strategy.strategies import OwnStrategy
from crokistats.studies import plan, rounds
from crokistats.studies.fingerprint import fingerprint
from tests.paths import ROOT

PAIRING = ["first", "hammer", "board"]
SHOTS = {"players": "60%", "opponents": "30%", "rounds": 3, "table": "shots", "seed": 4}
PEEL_WHEN_AHEAD = """
LEAD = 0
def is_ahead(state):
    return state.score[0] - state.score[1] > LEAD
def strategy(state):
    return "peel" if is_ahead(state) and "a" in {"a", "b", "c"} else "best"
"""


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(plan, "_FEWEST_ROUNDS_IN_A_PART", 2)
    monkeypatch.setattr(rounds, "_BATCH_OF_SHOTS", 1)


def defined(source):
    """Return the strategy that a notebook's cell defines."""
    names = {"__name__": "cell"}
    exec(source, names)
    return names["strategy"]


@pytest.mark.slow
def test_it_is_the_table_of_play_shots_and_resumes(tmp_path, contents):
    done = cs.study(SHOTS, tmp_path)
    played = cs.play_shots("60%", "30%", 3, seed=4)
    pd.testing.assert_frame_equal(done.table.drop(columns=PAIRING), played, check_exact=True)
    assert "the 48 shots of 3 rounds in 2 parts" in str(done)
    wins = played.query("shot == 1")["result"].eq(1).mean()
    assert done.rates.set_index("result")["rate"]["win"] == wins

    whole = contents(tmp_path)
    (tmp_path / "part-0000001.parquet").unlink()
    assert cs.study(SHOTS, tmp_path).reused == 1
    assert contents(tmp_path) == whole
    with pytest.raises(cs.InputError, match="differs in 'kind'"):
        cs.study(SHOTS | {"table": "rounds"}, tmp_path)

    read = cs.read_shots(tmp_path)
    assert (read["position"].tolist(), read.attrs["notes"]) == (played["position"].tolist(), ())


@pytest.mark.slow
@pytest.mark.parametrize("table", ["rounds", "shots"])
def test_a_strategy_of_ones_own_plays_as_outside_a_study(table, tmp_path):
    styles = [defined(PEEL_WHEN_AHEAD), "usual"]
    rules = {"name": "classic", "doubles": True}
    study = SHOTS | {"styles": styles, "table": table, "rules": rules}
    play = cs.play_shots if table == "shots" else cs.play_rounds
    played = play("60%", "30%", 3, styles=styles, seed=4, rules=cs.Rules.named(**rules))
    found = cs.study(study, tmp_path).table
    pd.testing.assert_frame_equal(found[played.columns], played.reset_index(drop=True))

    again = cs.study(
        study | {"styles": [defined(f"\n# Again\n{PEEL_WHEN_AHEAD}"), "usual"]}, tmp_path
    )
    assert again.reused == again.parts
    edited = defined(PEEL_WHEN_AHEAD.replace("LEAD = 0", "LEAD = 20"))
    with pytest.raises(cs.InputError, match="differs in 'styles'"):
        cs.study(study | {"styles": [edited, "usual"]}, tmp_path)


def test_strategies_that_play_otherwise_have_other_fingerprints():
    of_a_class = "class Own:\n def __call__(self, state): return 'peel'\nstrategy = Own()"
    cached = "import functools\n@functools.cache\ndef strategy(state): return 'peel'"
    sources = [
        PEEL_WHEN_AHEAD,
        PEEL_WHEN_AHEAD.replace("> LEAD", ">= LEAD"),
        PEEL_WHEN_AHEAD.replace("peel", "hide"),
        *(source.replace("peel", style) for source in (of_a_class, cached) for style in "ab"),
    ]

    def always(style, state=None):
        return lambda state: style

    strategies = [*map(defined, sources), always("peel"), always("hide")]
    strategies += [functools.partial(always, style) for style in ("peel", "hide")]
    fingerprints = [fingerprint(OwnStrategy(strategy)) for strategy in strategies]
    assert len(set(fingerprints)) == len(strategies)
    assert [fingerprint(OwnStrategy(defined(source))) for source in sources] == fingerprints[:7]


def test_a_strategy_that_cannot_be_recorded_leaves_no_folder(tmp_path):
    lock = threading.Lock()
    with pytest.raises(cs.InputError, match="cannot record the strategy 'lambda'"):
        cs.study(SHOTS | {"styles": [lambda state: lock and "best", "best"]}, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_stored_study_of_shots_opens(tmp_path):
    stored = ROOT / "tests" / "promises" / "stored"
    folder = shutil.copytree(stored / "study-3-shots", tmp_path / "out")
    done = cs.study(stored / "study-3-shots.toml", folder)
    assert done.reused == done.parts
    assert done.table["shot"].tolist() == list(range(1, 17))
    assert done.table["target_zone"].cat.ordered
    assert cs.read_shots([folder])["by"].tolist() == ["me", "them"] * 8
