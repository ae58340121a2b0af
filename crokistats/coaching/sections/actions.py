"""The report's first page: where the player stands, and three things to do."""

from collections.abc import Iterator

from crokistats.analysis.statistics.intervals import outwards
from crokistats.coaching import drills
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.blocks import Action, Block, Paragraph, Section
from crokistats.coaching.pupil import Pupil
from crokistats.game.rules import ROUND_POINTS
from crokistats.players.drill_rates import takeout_rates
from crokistats.players.hands import Hands
from crokistats.players.profile import TAKEOUT_RATE, Context
from crokistats.plots import cards
from crokistats.words.analysis.plays import shooter_words
from crokistats.words.fitting import fits
from crokistats.words.fitting.trends import form_words
from crokistats.words.numbers import amount_words, span_words, unit_words
from crokistats.words.players import TAKEOUT_DRILL_WORDS


def actions_section(assessment: Assessment) -> Section:
    """Return the page "Three things to do"."""
    rules = assessment.setting.rules
    actions = _actions(assessment)
    opening = [*_standing(assessment), f"Gains are against {assessment.rival_words}."]
    if rules.game_rounds and not rules.by_difference:
        opening.append(f"A game has {ROUND_POINTS * rules.game_rounds} points to share.")
    note = (
        f"A computer played {assessment.rounds.points.size:,} rounds as you, "
        "and took each shot again with one change. “Likely” means right 19 times in 20. "
        "How much better you can get is a guess, and the drills are suggestions."
    )
    blocks: list[Block] = [Paragraph(" ".join(opening)), *actions, Paragraph(note, small=True)]
    return Section("Three things to do", blocks, own_page=True)


def _actions(assessment: Assessment) -> list[Action]:
    """Return the changes that gain most and, if those are too few, drills to record."""
    rules = assessment.setting.rules
    actions: list[Action] = []

    def add(title: str, reason: str, gain: str = "", doubt: str = "") -> None:
        task = assessment.tasks[len(actions)]
        action = Action(
            number=len(actions) + 1,
            title=title,
            gain=gain,
            doubt=doubt,
            reason=reason,
            drill=task.words,
            svg=cards.diagram(task.diagram),
            alt=f"The drill on the board, from your seat. {shooter_words(task.diagram)}",
        )
        actions.append(action)

    for weakness, gain in assessment.priorities:
        amount = f"{amount_words(gain.rate, rules)} {unit_words(rules)}"
        likely = f"likely {span_words(gain.low, gain.high, rules)}"
        add(weakness.title, weakness.reason, amount, likely)
    for measurement in assessment.measurements:
        add(measurement.title, measurement.reason)
    return actions


def _standing(assessment: Assessment) -> Iterator[str]:
    """Yield the opening sentences: on open 20s, how they miss, takeouts and the last homework."""
    pupil = assessment.pupil
    yield _rate_words(pupil)
    if pupil.form:
        yield form_words(pupil.form)
    if pupil.fit:
        yield from fits.own_count_lines(pupil.fit)
    if pupil.page and pupil.page.needs:
        yield pupil.page.needs
    has_tallied_misses = pupil.fit and fits.miss_words(pupil.fit.posterior)
    if not (pupil.page or has_tallied_misses or pupil.knows("aim_sd")):
        yield "Nothing yet shows why you miss, so tally each miss on the homework sheet."
    if pupil.fit:
        yield from fits.lopsided_lines(pupil.fit.posterior)
    yield from _weak_shot_words(assessment)
    yield _takeout_words(pupil) if pupil.knows_firm_aim else _record_takeouts_words(assessment)
    yield from fits.homework_lines(pupil.batches)[:1]


def _weak_shot_words(assessment: Assessment) -> Iterator[str]:
    """Yield a sentence on each kind of shot that is surely weak, unless an action says so."""
    told = [each.weakness.turns for each in assessment.priorities]
    for purpose, effect in assessment.pupil.shot_effects.items():
        if effect.sign > 0 and (purpose,) not in told:
            yield fits.shot_effect_words(effect)


def _rate_words(pupil: Pupil) -> str:
    """Return a sentence on the open-20 rate, with its interval and what that rests on."""
    rate, low, high, n = pupil.open_twenty
    if low == high:
        return f"This is for a player who makes {100 * rate:.0f} open 20s in 100."
    basis = f"from {n:,} {pupil.counted}" if n else "worked out from your other drills"
    likely = _likely_words(100 * low, 100 * high)
    where = " in matches" if pupil.fit and pupil.fit.posterior.context == Context.MATCH else ""
    return f"You make about {100 * rate:.0f} open 20s in 100{where} ({likely}, {basis})."


def _takeout_words(pupil: Pupil) -> str:
    """Return a sentence on the pupil's rate in the takeout drill, beside the typical one."""
    rate, low, high = (100 * share for share in pupil.measured(TAKEOUT_RATE)[:3])
    own = f"{rate:.0f}"
    if high - low > 1:
        own += f" ({_likely_words(low, high)})"
    typical = 100 * takeout_rates(Hands.of(pupil.typical), pupil.board)[0]
    return f"In the takeout drill you make about {own}, and most at your level {typical:.0f}."


def _record_takeouts_words(assessment: Assessment) -> str:
    """Return a request for the takeout drill, which describes it unless it is in the homework."""
    request = "Your takeouts are a guess until you record the takeout drill"
    if any(task.exercise == drills.TAKEOUTS for task in assessment.tasks):
        return f"{request} below."
    return f"{request}: {TAKEOUT_DRILL_WORDS}."


def _likely_words(low: float, high: float) -> str:
    least, most = outwards(low, high)
    return f"likely {least:.0f} to {most:.0f}"
