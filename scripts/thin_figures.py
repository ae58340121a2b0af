"""The model beside real figures that each rest on little.

The first misses are from The Pudding's `misses.csv`, of playoff rounds. The 20s of doubles and of
the divisions are from Crokinole Reference's cards and results, and the fit saw those of the
recreational and junior divisions. The hangers are from a caption of CrokinoleCentre's film of the
2015 world final, which gives no counts; the model counts every disc that overhangs the hole, on any
side. The full hit is from the filmed shots at fortuitouspress.com/crokinole.
"""

import itertools
import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

import crokistats as cs
from crokistats.analysis.statistics.intervals import Estimate, mean_of, shares_of
from crokistats.engine.layout import Floats
from crokistats.game.board import open_twenty_speed
from crokistats.game.setting import Setting
from crokistats.players.drill_rates import expit, logit
from crokistats.strategy.self_play.playout import MEANT
from crokistats.strategy.styles import Style
from scripts.population.model import Entrants
from scripts.self_play_fields import Field, drawn_traits

ROUNDS = 3000
HANGERS = 60
# In how many of 300 playoff rounds the first missed open 20 was the first shot, the second, and so
# on; then none.
FIRST_MISSES = (122, 61, 33, 25, 19, 11, 7, 5, 4, 5, 4, 2, 0, 1, 0, 0, 1)
# The real 20s a game of each division, and its discs a player.
DIVISIONS = {"competitive": (5.9, 8), "recreational": (3.4, 8), "junior": (1.6, 6)}
FINALISTS = {0.70: 0.5, 0.81: 0.8}  # each one's share of open 20s, and of 20s off hangers


def rows(
    open_twenties: pd.DataFrame, entrants: Entrants, random: np.random.Generator
) -> tuple[list[list[str]], list[list[str]]]:
    """Return the rows that the manual shows, and the others.

    `entrants` are those of the real tournaments, as fitted.
    """
    doubles = _doubles(entrants, random)  # this takes its random draws first
    *first_misses, runs = _first_misses(open_twenties, random)
    return [runs, doubles, *_hangers()], [*first_misses, *_divisions(random), _full_hit()]


def _usual(rates: Floats, rules: cs.Rules, random: np.random.Generator) -> Field:
    """Return a round in the usual style for each row of open-20 rates, between drawn players."""
    return Field.of(drawn_traits(rates, random), Setting(rules=rules), random, Style.USUAL)


def _words(estimate: Estimate, form: str) -> str:
    low = format(estimate.low, form).removesuffix("%")
    return f"{estimate.rate:{form}} ({low}–{estimate.high:{form}}), n = {estimate.n:,}"


def _first_misses(open_twenties: pd.DataFrame, random: np.random.Generator) -> Iterator[list[str]]:
    """Yield rows on when a round's first open 20 is missed.

    The players are those whose open 20s were published, each as often as they were seen.
    """
    attempts = open_twenties["attempts"].to_numpy(float)
    rates = open_twenties["made"].to_numpy(float) / attempts
    seated = random.choice(rates, (ROUNDS, 4), p=attempts / attempts.sum())
    log = _usual(seated, cs.Rules(), random).play(MEANT)
    real_runs = np.repeat(np.arange(len(FIRST_MISSES)), FIRST_MISSES)
    model_runs = np.array([_opening_run(shots) for shots in log])
    both = (real_runs, model_runs)
    for words, longest in (("is its first shot", 0), ("comes within its first four", 3)):
        cells = [_words(shares_of(runs[None] <= longest)[0], ".0%") for runs in both]
        yield [f"A round's first missed open 20 {words}", *cells]
    cells = [_words(mean_of(runs, (0, 16)), ".2f") for runs in both]
    yield ["Open 20s made before a round's first miss", *cells]


def _opening_run(shots: Floats) -> int:
    """Return how many of a round's shots drop as open 20s before the first that does not."""
    run = itertools.takewhile(lambda shot: cs.play("open", cs.Shot(*shot)).twenties[0], shots)
    return len(list(run))


def _twenties_a_game(rounds: pd.DataFrame) -> Estimate:
    return mean_of(2 * (rounds["first_twenties"] + rounds["hammer_twenties"]).to_numpy(), (0, 16))


def _doubles(entrants: Entrants, random: np.random.Generator) -> list[str]:
    pools = random.normal(logit(entrants.field_rate), entrants.pool_spread, (ROUNDS, 1))
    rates = expit(random.normal(pools, entrants.player_spread, (ROUNDS, 4)))
    rounds = _usual(rates, cs.Rules(doubles=True), random).played()
    model = _words(_twenties_a_game(rounds), ".1f")
    return ["Doubles: 20s a side a game", "9.7", model]


def _divisions(random: np.random.Generator) -> Iterator[list[str]]:
    """Yield a row for each division, with the open-20 rate that gives its real 20s a game."""
    rates = np.array([0.15, 0.2, 0.25, 0.3, 0.35, 0.45, 0.55])
    for division, (real, discs) in DIVISIONS.items():
        made = []
        for rate in rates:
            rounds = _usual(np.full((ROUNDS, 2), rate), cs.Rules(discs=discs), random).played()
            made.append(_twenties_a_game(rounds).rate)
        if real >= made[0]:
            needed = f"about {np.interp(real, made, rates):.0%}"
        else:
            needed = f"under {rates[0]:.0%}"
        model = f"as many between players of {needed}"
        yield [f"Singles, {division}: 20s a game", f"{real:g}", model]


def _hangers() -> Iterator[list[str]]:
    """Yield a row for each finalist, on 20s off the hangers that an equal's misses leave."""
    for rate, real in FINALISTS.items():
        player = cs.Player.from_open_twenty(rate)
        tries = cs.simulate("open", cs.Shot(0, 0, open_twenty_speed(cs.Board())), player)
        best_rates = []
        for disc in tries[tries["hanger"]][["x", "y"]].to_numpy()[:HANGERS]:
            position = cs.Position(mine=[disc]).seen_from("12:00")
            best_rates.append(cs.sweep(position, player, "twenty", n=2000).best_rate.rate)
        model = _words(mean_of(np.array(best_rates), (0, 1)), ".0%")
        yield [f"20s off hangers, at {rate:.0%} of open 20s", f"{real:.0%}", model]


def _full_hit() -> list[str]:
    """Return a row on how far the shooter runs on after it hits a disc full."""
    follows = []
    for speed in (0.5, 2.0):
        played = cs.play("opp 0,-200", cs.Shot(0, 0, speed))
        shooters = [event for event in played.events if event.disc == 0]
        hit = shooters[1]
        stop = shooters[-1]
        distance = math.dist((hit.x, hit.y), (stop.x, stop.y))
        follows.append(f"{distance:.0f} mm at {speed:g} m/s")
    return [
        "After a full hit, the shooter",
        "stops dead if slow, and follows through if fast",
        f"runs on {' and '.join(follows)}",
    ]
