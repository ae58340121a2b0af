"""Whether advice's chances are true, its plans do what they say, and its sturdiness is cheap.

Exits 1 on a miss.

python -m benchmarks.advice    # about six minutes on two cores
"""

import re
import sys
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks.manual import ACCURACY, publish, table
from crokistats.analysis.objectives import RoundObjective
from crokistats.analysis.statistics.intervals import Z
from crokistats.api.players import rates_in
from crokistats.engine.layout import Floats
from crokistats.engine.value.network import round_value
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.strategy.advice import advice_on
from crokistats.strategy.advising.effort import ADVICE
from crokistats.strategy.advising.sturdiness import FRAGILE
from crokistats.strategy.played_out import rollouts
from crokistats.strategy.seating import Seating
from scripts.self_play_fields import random_position


class Form(NamedTuple):
    """A row of the table: how many positions are asked about, and the play-outs of each.

    `shooter` is as a user would type them. With none, the shooter is drawn from the population, as
    all opponents are.
    """

    rules: cs.Rules
    positions: int
    play_outs: int
    shooter: str | None = None


FORMS = {
    "Singles": Form(cs.Rules(), 40, 1_000),
    "75%, takeouts 60%": Form(cs.Rules(), 16, 1_000, "75%, takeouts 60%"),
    "35%, takeouts 90%": Form(cs.Rules(), 16, 1_000, "35%, takeouts 90%"),
    "Doubles": Form(cs.Rules(doubles=True), 24, 800),
    "Classic": Form(cs.Rules.named("classic"), 16, 800),
}
CLOSE_TOTALS = 25  # points
BOARDS = ("tournament", "slow")
# What a plan's exact play must show, by the words in its name. This is written apart from the
# product's own list.
CLAIMS = {
    r"Take out|takeout|Peel": {"takeout"},
    r"Take out two": {"double"},
    r"Peel": {"peel"},
    r"stick": {"stick"},
    r"roll away": {"roll"},
    r"[Hh]ide": {"hide"},
    r"\b20\b": {"twenty"},
    r"open 20": {"open_twenty"},
    r"Lay it in the 15": {"in_15"},
    r"^(?!A foul: the disc is thrown away)": {"valid"},
}


def random_case(
    random: np.random.Generator, rules: cs.Rules, board: str, my_rate: float | None = None
) -> tuple[cs.RoundState, float, float]:
    """Return a state with 1 to 6 discs and at least two shots left, and two open-20 rates.

    The rates are from 5 to 95%. If mine is given, the totals are close too, so that a row of few
    positions is not flattered by decided rounds.
    """
    while True:
        count = int(random.integers(1, 7))
        mine = int(random.integers(count + 1))
        left = int(random.integers(1, rules.side_discs + 1))
        position = random_position(random, mine, count - mine)
        twenties = random.poisson(0.8, 2).tolist()
        rate = my_rate or random.uniform(0.05, 0.95)
        # Most opponents are near enough for the round to be open, which is where a chance is
        # hardest to tell.
        is_anybody = random.random() < 0.3
        rival = random.uniform(0.05, 0.95) if is_anybody else rate + random.normal(0, 0.08)
        discs_left = left, left - int(random.integers(2))
        try:
            state = cs.RoundState(position, tuple(twenties), discs_left, board=board, rules=rules)
        except cs.InputError:
            continue
        is_close = abs(state.score[0] - state.score[1]) <= CLOSE_TOTALS
        if sum(discs_left) > 1 and (is_close or not my_rate):
            return state, round(rate, 2), round(float(np.clip(rival, 0.05, 0.95)), 2)


def drawn_player(rate: float, board: str, random: np.random.Generator) -> cs.Player:
    """Return an exact player from the population, who has this open-20 rate."""
    return cs.draw_players(rate, 50, board=board, seed=int(random.integers(10**6)))[0]


def is_told_truly(advice: cs.Advice, row: Any) -> bool:
    """Return whether a plan's exact play does what it is called, and its words name each peg."""
    setting = advice.question.setting
    play = cs.play(
        advice.question.position,
        cs.Shot(row.place, row.aim, row.speed),
        board=setting.board,
        rules=setting.rules,
    )
    does = all(tags <= play.tags for words, tags in CLAIMS.items() if re.search(words, row.plan))
    does &= not (re.search("[Tt]ouch", row.plan) and "takeout" in play.tags)
    return does and all(
        f"the {event.other} peg" in row.words for event in play.events if event.kind == "peg"
    )


def needs_a_warning(row: Any) -> bool:
    """Return whether a plan is fragile. An open 20 always is, and so has no warning."""
    return bool(row.works - row.sturdy > FRAGILE) and not row.plan.startswith("Go for the open 20")


def cost_of_sturdiness(advice: cs.Advice) -> tuple[float, bool]:
    """Return what the robust choice gives up against a bold one, and whether that one is fragile.

    The cost is a share of the round.
    """
    question = advice.question
    seating = Seating.between([question.player], [question.opponent], question.setting)
    bold = advice_on(question.state, seating, effort=replace(ADVICE, is_robust=False, draws=1_000))
    scene = ValuedScene(question.state, question.setting, seating.skills)
    value = RoundObjective(by_difference=False)

    def worth(shot: cs.Shot) -> float:
        attempts = scene.sample(question.player, shot, 20_000, 1)
        return float(value.shown(value.worth(attempts.outcome_probabilities).mean()))

    top = bold.table.iloc[0]
    return worth(bold.best) - worth(advice.best), bool(top["works"] - top["sturdy"] > FRAGILE)


def played_out(advice: cs.Advice, play_outs: int, seed: int) -> Floats:
    """Return what the round gives in each whole play-out of the best shot, less its shots' luck.

    That luck is nothing on average, whatever the value's faults, so the mean is that of plain
    rounds. It has far less scatter.
    """
    question = advice.question
    seating = Seating.between([question.player], [question.opponent], question.setting)
    keys = [question.setting.key("benchmark", seed, number) for number in range(play_outs)]
    results, _ = rollouts(
        seating, question.state, advice.best, keys, sum(question.state.discs_left)
    )
    return np.asarray(round_value(results.T, question.setting.rules.by_difference))


def measured(form: Form) -> pd.DataFrame:
    """Return a row for each random position.

    Shares of the points are in percent, and margins in points.
    """
    random = np.random.default_rng(2029)
    rows = []
    rules = form.rules
    given = rates_in(form.shooter or "")
    for number in range(form.positions):
        board = BOARDS[number % 2]
        state, mine, theirs = random_case(
            random, rules, board, given.open_twenties.share if given else None
        )
        me = form.shooter or drawn_player(mine, board, random)
        advice = cs.advise(state, me, drawn_player(theirs, board, random), seed=number)
        scale = 1 if rules.by_difference else 50
        truths = scale * played_out(advice, form.play_outs, number)
        plans: list[Any] = list(advice.table.itertuples())
        row = {name: scale * getattr(plans[0], name) for name in ("value", "low", "high")}
        truth = truths.mean() if rules.by_difference else np.clip(truths.mean(), 0, 100)
        row |= {
            "truth": float(truth),
            "noise": float(truths.std(ddof=1) / len(truths) ** 0.5),
            "plans": len(plans),
            "warned": "Warning" in plans[0].words,
        }
        row["told"] = sum(is_told_truly(advice, plan) for plan in plans)
        row["warnings"] = all(("Warning" in plan.words) == needs_a_warning(plan) for plan in plans)
        if rules == cs.Rules() and not form.shooter:
            row["cost"], row["bold_warned"] = cost_of_sturdiness(advice)
        rows.append(row)
        rounded = {name: round(each, 3) for name, each in row.items()}
        print(number, mine, theirs, state.discs_left, rounded, flush=True)
    return pd.DataFrame(rows)


def accuracy(rows: pd.DataFrame) -> tuple[float, float, float, float]:
    """Return the RMS error, the play-outs' noise, and the intervals' coverage and half-width."""
    return (
        float(np.sqrt(((rows["value"] - rows["truth"]) ** 2).mean())),
        float(np.sqrt((rows["noise"] ** 2).mean())),
        float(rows["truth"].between(rows["low"], rows["high"]).mean()),
        float((rows["high"] - rows["low"]).median() / 2),
    )


def cells_of(form: Form, rows: pd.DataFrame) -> list[str]:
    error, noise, covered, half_width = accuracy(rows)
    sizes = [f"{form.positions}", f"{form.play_outs:,}"]
    return [*sizes, f"{error:.2f}", f"{noise:.2f}", f"{covered:.0%}", f"{half_width:.1f}"]


if __name__ == "__main__":
    found = {name: measured(form) for name, form in FORMS.items()}
    header = [
        "",
        "Positions",
        "Play-outs of each",
        "RMS error",
        "The play-outs' own",
        "Intervals that cover",
        "Median half-width",
    ]
    lines = [[name, *cells_of(form, found[name])] for name, form in FORMS.items()]
    singles = found["Singles"]
    every = pd.concat(found.values())
    costs = 100 * singles["cost"].to_numpy()
    words = (
        f"Played exactly, {every['told'].sum()} of the {every['plans'].sum()} plans do what they"
        f" are called, and name each peg on the way. In singles, {singles['warned'].sum()} best"
        f" plans carry a warning, against {singles['bold_warned'].sum()} if they are chosen without"
        f" doubt. By the learned value, choosing under doubt gives up {costs.mean():z.2f} ±"
        f" {Z * costs.std() / len(costs) ** 0.5:.2f} points of the round."
    )
    print(table(header, lines), words, sep="\n\n")
    shown_header, *shown = (
        [name, positions, error, covered]
        for name, positions, _, error, _, covered, _ in (header, *lines)
    )
    publish("advice", table(shown_header, shown), ACCURACY)
    _, _, covered, half_width = accuracy(singles)
    covered = min(covered, accuracy(every)[2])
    errors = [accuracy(found[name])[0] for name, form in FORMS.items() if form.rules == cs.Rules()]
    is_true = max(errors) <= 1.5 and covered >= 0.9 and half_width < 4
    is_told = every["told"].equals(every["plans"]) and every["warnings"].all()
    sys.exit(not (is_true and is_told and costs.mean() < 1))
