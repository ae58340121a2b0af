"""The rules that the phone applies without the laptop, against Python's, in a browser."""

import math
import random
from collections import Counter

import pytest

import crokistats as cs
from crokistats.analysis.results import plain
from crokistats.game.position import faults
from crokistats.web.answers import opening
from crokistats.web.club import games
from crokistats.web.club.folder import Folder
from crokistats.web.fields import RULES, Fields
from crokistats.web.scripts import script_of
from tests.web.serving import new_sheet

pytestmark = pytest.mark.slow

BOARD = cs.Board()

# Taps in each simulated shot as it came to rest, and answers as the referee would, if asked.
_RULE_SHOTS = """
const game = new Game(newGame({ me: "55%", them: "55%", rules, doubles: false, starter: 0 }), club);
return cases.map(({ before, side, rest, dropped, isValid }) => {
    let draft = new Draft(before, before, side, game.rules);
    const tap = (tapped) => (draft = new Draft(before, tapped, side, game.rules));
    const [shooter, ...others] = rest;
    if (shooter) tap(draft.withShooterAt(shooter));
    if (dropped.includes(0)) tap(draft.withTwentyToggled());
    for (const { id, x, y } of before.discs) {
        const end = others[id - 1];
        if (dropped.includes(id)) tap(draft.withSunk(id));
        else if (!end) tap(draft.withEdit({ do: "remove", disc: id }));
        else if (end.x !== x || end.y !== y) tap(draft.withEdit({ do: "move", disc: id, ...end }));
    }
    const { doubt } = draft;
    if (doubt && !isValid) tap(draft.withFoulToggled());
    return { doubt, ...draft.ruled };
});
"""
# Records whole games of random taps, many of them on pegs, lines and other discs.
_PLAY_GAMES = """
return cases.map(({ doubles, starter, taps }) => {
    const game = new Game(newGame({ me: "55%", them: "55%", rules, doubles, starter }), club);
    for (const { point, isTwenty, isFoul } of taps) {
        if (game.score.is_over) break;
        if (game.isRoundOver) game.nextRound();
        if (point) game.redraft(game.draft.withShooterAt(point));
        if (isTwenty) game.redraft(game.draft.withTwentyToggled());
        if (isFoul) game.finishAsFoul();
        else game.finishShot();
    }
    return { sheet: game.sheet, score: game.score };
});
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Folder.opened(tmp_path_factory.mktemp("rules") / "club")


@pytest.fixture(scope="module")
def on_the_phone(chromium, folder):
    page = chromium.new_page()
    script = script_of("phone/game.js")
    club = plain(opening.club(Fields({}), folder))

    def run(body, rules, cases):
        function = f"({{ club, rules, cases }}) => {{\n{script}\n{body}}}"
        return page.evaluate(function, {"club": club, "rules": rules, "cases": cases})

    yield run
    page.close()


def random_point(rng, farthest):
    radius = rng.uniform(20, farthest)
    angle = rng.uniform(0, math.tau)
    return round(radius * math.cos(angle), 1), round(radius * math.sin(angle), 1)


def random_play(rng, rules):
    """Return a shot near the hole, at a board that is often open and has my discs in the way."""
    while True:
        mine = [random_point(rng, 150) for _ in range(rng.randint(0, 5))]
        theirs = [random_point(rng, 200) for _ in range(rng.choice([0, 0, 1, 3]))]
        position = cs.Position(mine, theirs)
        if not any(faults(position, BOARD)):
            shot = cs.Shot(rng.uniform(-10, 10), rng.gauss(0, 4), rng.uniform(0.2, 0.9))
            return cs.play(position, shot, rules=rules)


def as_tapped(played, side):
    """Return a shot for the phone, which is mine if `side` is 0. A disc's id is its index."""
    start = played.start
    discs = [
        {"id": index + 1, "mine": (index < len(start.mine)) == (side == 0), "x": x, "y": y}
        for index, (x, y) in enumerate(start.discs)
    ]
    return {
        "before": {"discs": discs, "twenties": [0, 0]},
        "side": side,
        "rest": [
            {"x": end[0], "y": end[1]} if end and math.hypot(*end) < BOARD.ring_limits[-1] else None
            for end in played.rest
        ],
        "dropped": [event.disc for event in played.events if event.kind == "drop"],
        "isValid": played.valid,
    }


@pytest.mark.parametrize("rules", RULES)
def test_a_shot_leaves_what_the_engine_rules(on_the_phone, rules):
    rng = random.Random(1)
    plays = [random_play(rng, rules) for _ in range(1000)]
    cases = [as_tapped(played, index % 2) for index, played in enumerate(plays)]
    seen = Counter()
    for played, case, ruled in zip(
        plays, cases, on_the_phone(_RULE_SHOTS, rules, cases), strict=True
    ):
        side = case["side"]
        assert (ruled["twenties"][side], ruled["twenties"][1 - side]) == played.twenties
        for is_mine, expected in (
            (side == 0, played.position.mine),
            (side == 1, played.position.theirs),
        ):
            left = [(disc["x"], disc["y"]) for disc in ruled["discs"] if disc["mine"] == is_mine]
            assert len(left) == len(expected)
            assert all(min(math.dist(one, other) for other in left) < 1 for one in expected)
        if ruled["doubt"]:
            assert not played.valid
            seen[ruled["doubt"]] += 1
            seen["cancelled 20"] += bool(case["dropped"])
            seen["moved disc lost"] += len(played.position.mine) < len(played.start.mine)
    assert all(
        seen[kind] >= 10 for kind in ("untouched", "outside", "cancelled 20", "moved disc lost")
    )


def random_game(rng, doubles):
    def tap():
        x, y = random_point(rng, rng.choice([110, 290]))
        return {
            "point": {"x": x, "y": y} if rng.random() < 0.6 else None,
            "isTwenty": rng.random() < 0.1,
            "isFoul": rng.random() < 0.2,
        }

    taps = [tap() for _ in range(rng.randint(1, 250))]
    return {"doubles": doubles, "starter": rng.randrange(4 if doubles else 2), "taps": taps}


@pytest.mark.parametrize("doubles", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_a_game_has_the_laptops_score_and_discs(on_the_phone, folder, rules, doubles):
    rng = random.Random(2)
    cases = [random_game(rng, doubles) for _ in range(12)]
    for recorded in on_the_phone(_PLAY_GAMES, rules, cases):
        sheet = recorded["sheet"]
        game = games.game_in(Fields(sheet | new_sheet()), folder, BOARD)
        assert recorded["score"] == plain(game.score(BOARD))
        for sent, kept in zip(sheet["rounds"], game.rounds, strict=True):
            tapped = {(disc["x"], disc["y"]) for disc in sent["shots"][-1]["discs"]}
            assert tapped == set(kept.shots[-1].after.position.discs)
