"""The shots that are best against an equal, and clearly not against a particular opponent."""

from typing import NamedTuple

from crokistats.analysis.statistics.intervals import outwards, widest
from crokistats.coaching.blocks import Paragraph, Section
from crokistats.coaching.scouting_evidence import FEWEST_GAMES, ScoutingEvidence
from crokistats.errors import InputError
from crokistats.fitting.player.fit import Fit, parameter_estimate
from crokistats.fitting.player.from_records import fit
from crokistats.fitting.player.sources import PlayerRecords
from crokistats.game.round_state import RoundState, state_to_shoot_in
from crokistats.game.rules import ROUND_POINTS
from crokistats.game.shot import Shot
from crokistats.presentation import describe
from crokistats.records.names import partners
from crokistats.strategy.advising.candidates import Candidate
from crokistats.strategy.advising.effort import ADVICE, Request
from crokistats.strategy.advising.plans import Plan
from crokistats.strategy.seating import Seating
from crokistats.strategy.styles import BOTH_USUAL
from crokistats.strategy.turn import evaluate_turn
from crokistats.words.game.shots import position_words
from crokistats.words.numbers import rate_words

_TITLE = "What to do differently"
_MOST_CHANGES = 2
_ROUNDS_IN_100 = 100 / ROUND_POINTS  # that are won, for each point of a round's value

# Each is a position, the 20s and the discs left. All are in the middle of a round, where an
# opponent's skill matters most.
_SITUATIONS = (
    ("ricochet", (1, 1), (4, 3)),
    ("ricochet", (1, 1), (4, 4)),
    ("ricochet", (1, 2), (4, 4)),
    ("near-takeout", (1, 1), (4, 3)),
    ("near-takeout", (1, 1), (4, 4)),
    ("near-takeout", (1, 2), (4, 4)),
)


class _Change(NamedTuple):
    """A state in which an opponent calls for another plan than an equal does."""

    state: RoundState
    usual: Plan  # the best against an equal
    better: Plan  # the best against this opponent
    habit: Candidate  # the usual plan's shot, as it fares against this opponent


def advice_section(evidence: ScoutingEvidence) -> Section:
    """Return the section "What to do differently", which may say why it has no advice."""
    if evidence.is_thin:
        return _no_advice(f"With under {FEWEST_GAMES} games, the record supports nothing else.")
    setting = evidence.setting
    records = PlayerRecords(
        evidence.pairings.source, evidence.cards, is_matches=True, rounds=evidence.rounds
    )
    try:
        me, them = (fit(records, side, **setting.keywords) for side in evidence.sides)
    except InputError:
        if any(len(partners(side)) > 1 for side in evidence.sides):
            return _no_advice("Shots are worked out only for two singles players.")
        return _no_advice(
            "Shots are worked out only from both players' own cards of singles games."
        )

    texts = []
    for situation in _SITUATIONS:
        if change := _change_in(state_to_shoot_in(*situation, setting), me, them):
            texts.append(_change_words(change))
        if len(texts) == _MOST_CHANGES:
            break
    if not texts:
        texts.append("Play your usual game: the best shots stay the same.")
    note = (
        f"Simulated, in {len(_SITUATIONS)} common situations, against them and against your equal. "
        f"Open-20 rates are inferred: yours {_rate_words(me)}; theirs {_rate_words(them)}. "
        "Both play on as real players of that skill do."
    )
    return Section(_TITLE, [*map(Paragraph, texts), Paragraph(note, small=True)])


def _no_advice(why: str) -> Section:
    return Section(_TITLE, [Paragraph(f"Play your usual game. {why}")])


def _rate_words(found: Fit) -> str:
    """Return a fitted open-20 rate, with the part of the scorecards that it was inferred from."""
    rate = parameter_estimate(found)
    skill = found.posterior.skill
    source = "results" if skill and skill.is_from_results else "20s"
    return f"{rate_words(rate.rate, rate.low, rate.high)}, from {source}"


def _candidates(state: RoundState, me: Fit, them: Fit, *shots: Shot) -> list[Candidate]:
    """Return the plans of `advise`, but with the rest of the round played as real players do."""
    seating = Seating.between([me.player], [them.player], me.question.setting, BOTH_USUAL)
    return list(evaluate_turn(state, seating, ADVICE, Request(shots=shots)).candidates)


def _change_in(state: RoundState, me: Fit, them: Fit) -> _Change | None:
    """Return a change of plan, if my best shot against an equal is surely worse against them.

    It must be worse over all the hands that the two players may have.
    """
    usual = _candidates(state, me, me)[0]
    against_them = _candidates(state, me, them, usual.shot)
    better = against_them[0]
    habit = next(each for each in against_them if each.is_yours)
    _, highest_difference = widest(habit.difference)
    if highest_difference >= 0 or usual.plan.has_goal_of(better.plan):
        return None
    return _Change(state, usual.plan, better.plan, habit)


def _change_words(change: _Change) -> str:
    state = change.state
    mine, theirs = state.twenties
    score = "the 20s level" if mine == theirs else "one 20 behind"
    hammer = "with" if state.has_hammer else "without"
    difference = change.habit.difference
    low, high = widest(difference)
    gain = -_ROUNDS_IN_100 * difference.rate
    least, most = outwards(-_ROUNDS_IN_100 * high, -_ROUNDS_IN_100 * low)
    return (
        f"Halfway through a round, {score} and {hammer} the hammer, "
        f"against {position_words(state.position, state.board)}: "
        f"play “{describe(change.better)}”, and not “{describe(change.usual)}”. "
        f"That wins about {gain:.0f} ({least:.0f} to {most:.0f}) more rounds in 100."
    )
