"""The engine in the app's own files, under Node.js, beside the native one."""

import base64
import pickle
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import crokistats as cs
from benchmarks import soak_cases
from benchmarks.advice import random_case
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.web.answers.routes import ROUTES
from crokistats.web.fields import RULES
from scripts.app.modules import Package
from scripts.app.packs import run_in_pyodide
from tests.app import both_ways
from tests.web.device import NAME, short_game
from tests.web.serving import QUESTION, tally

pytestmark = pytest.mark.slow

CALL = """
import pathlib, pickle, both_ways
name, argument = pickle.loads(pathlib.Path("call").read_bytes())
pathlib.Path("result").write_bytes(pickle.dumps(getattr(both_ways, name)(argument)))
"""
ALL_RULES = [
    replace(cs.Rules.named(name), doubles=each) for name in RULES for each in (False, True)
]


def in_the_app(app, function, argument):
    """Return what a function of `both_ways` gives with only the app's files."""
    packs = [*app.glob("libraries.*"), *app.glob("crokistats.*")]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(both_ways.__file__, folder)
        (folder / "call").write_bytes(pickle.dumps((function.__name__, argument)))
        run_in_pyodide(CALL, folder, packs)
        return pickle.loads((folder / "result").read_bytes())


def in_both(app, function, argument):
    """Return a function's result in the app, and natively."""
    with ThreadPoolExecutor(1) as pool:
        in_app = pool.submit(in_the_app, app, function, argument)
        native = function(argument)
        return in_app.result(), native


def test_the_tags_of_100_000_shots_are_the_native_ones(app):
    random = np.random.default_rng(0)
    cases = []
    for index in range(20):
        board = soak_cases.random_board(random)
        setting = Setting(board, ALL_RULES[index % len(ALL_RULES)])
        for _ in range(10):
            position = soak_cases.random_position(random, board)
            player = cs.Player(random.uniform(0.1, 4), random.uniform(0.01, 0.3), flub_rate=0.05)
            shots = soak_cases.random_shots(random, position, board, 500)
            cases.append((position, setting, player, shots))
    in_app, native = map(np.concatenate, in_both(app, both_ways.tags_of, cases))
    print(f"{(in_app == native).sum():,} of {len(native):,} shots have the same tags.")  # noqa: T201
    assert len(native) == 100_000
    assert all((native & tag.bit).any() for tag in Tag)
    assert (in_app == native).mean() >= 0.9999


def question(random, rules_name, doubles):
    rules = replace(cs.Rules.named(rules_name), doubles=doubles)
    state, rate, rival = random_case(random, rules, "tournament")
    return {
        "position": str(state.position),
        "twenties": state.twenties,
        "discs_left": state.discs_left,
        "player": f"{rate:.0%}",
        "opponent": f"{rival:.0%}",
        "rules": rules_name,
        "doubles": doubles,
    }


def best_shot(answer):
    return cs.Shot(*(answer["body"]["plans"][0][part] for part in ("place", "aim", "speed")))


def points_apart(asked, one, other):
    """Return how far apart native advice rates two shots, in wins in 100 or in points."""
    rules = replace(cs.Rules.named(asked["rules"]), doubles=asked["doubles"])
    advice = cs.advise(
        asked["position"],
        asked["player"],
        asked["opponent"],
        twenties=asked["twenties"],
        discs_left=asked["discs_left"],
        rules=rules,
        shots=[one, other],
    )
    rates = {each.shot: each.odds.shown.rate for each in advice.turn.candidates if each.is_yours}
    return abs(rates[one] - rates[other]) * (1 if rules.by_difference else 100)


def test_the_best_plans_of_50_positions_are_within_a_point_of_the_native_ones(app):
    random = np.random.default_rng(1)
    forms = [("tournament", False)] * 3 + [("tournament", True), ("classic", False)]
    questions = [question(random, *form) for form in forms * 10]
    answers = in_both(app, both_ways.answers_to, [("advice", each) for each in questions])
    cases = zip(questions, *(map(best_shot, each) for each in answers), strict=True)
    gaps = [points_apart(asked, one, other) for asked, one, other in cases if one != other]
    print(f"{len(gaps)} of 50 best shots differ at all, by at most {max(gaps, default=0):.2f}.")  # noqa: T201
    assert max(gaps, default=0) <= 1


def test_every_module_that_is_shipped_can_be_imported(app):
    assert in_the_app(app, both_ways.platform_after_importing, Package().shipped()) == "emscripten"


def leaves(value):
    """Return all the texts and numbers in some JSON."""
    if isinstance(value, dict):
        return leaves(list(value.values()))
    if isinstance(value, list):
        return [leaf for part in value for leaf in leaves(part)]
    return [value]


def test_every_request_is_answered_as_it_is_natively(app):
    game = short_game()
    asked = QUESTION | {"position": "opp 15 @ 2:00", "player": NAME}
    sheet = "Spieler;Datum;Versuche;Treffer\nSample Müller;24.03.2026;40;21\n".encode("cp1252")
    requests = {
        "players": {"name": NAME, "rate": 0.4},
        "import": {"sheets": [{"name": "übung.csv", "data": base64.b64encode(sheet).decode()}]},
        "tally": tally(NAME, ["made", "long"] * 15),
        "game": game,
        "games": None,
        "lay": {"position": "ricochet"},
        "look": asked,
        "advice": asked | {"discs_left": [2, 1], "game": [2, 4]},
        "line": asked | {"goal": "hide"},
        "shot": asked | {"shot": {"place": 0, "aim": 0, "speed": 1}},
        "drill": {"player": NAME, "drill": "hanger"},
        "progress": {"player": NAME},
        "costliest": {"file": f"{game['date']}-{game['id']}.csv"},
        "club": None,
        "export": None,
    }
    assert requests.keys() == ROUTES.keys()
    in_app, native = in_both(app, both_ways.answers_to, list(requests.items()))
    assert [answer["status"] for answer in in_app] == [200] * len(requests)
    for path, one, other in zip(requests, in_app, native, strict=True):
        if path != "export":  # An archive has the time in it.
            assert leaves(one["body"]) == pytest.approx(leaves(other["body"]), abs=1e-3), path
