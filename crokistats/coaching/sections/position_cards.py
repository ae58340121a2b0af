"""A card with the best shot for each of a few positions, and a check on other boards."""

from collections.abc import Sequence
from dataclasses import replace

from crokistats.analysis.objectives import TagObjective
from crokistats.analysis.play import play_in
from crokistats.analysis.sensitivity import BoardVariant, other_boards
from crokistats.analysis.statistics.intervals import Estimate, widest
from crokistats.analysis.statistics.verdicts import Verdict
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.blocks import Block, Card, Paragraph, Section, Table
from crokistats.engine.scene import Scene
from crokistats.engine.threads import run_jobs
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.round_state import state_to_shoot_in
from crokistats.game.rules import Rules
from crokistats.game.tags import Tag
from crokistats.plots import cards
from crokistats.presentation import describe
from crokistats.strategy.advice import Advice, advice_on
from crokistats.strategy.advising.candidates import Candidate
from crokistats.strategy.advising.effort import ADVICE, SHORTLIST, Request
from crokistats.strategy.turn import evaluate_turn
from crokistats.text import sentence
from crokistats.words.analysis.plays import shooter_words
from crokistats.words.game.shots import plain_shot_words, position_words
from crokistats.words.numbers import price_words, widest_words
from crokistats.words.strategy.advice import hand_words, odds_words
from crokistats.words.strategy.plans import coach_words

_OTHER_BOARDS = (BoardVariant.SLOW, BoardVariant.FAST)
_MOST_CHECKED = 6  # the cards whose plans are tried on those boards
_CHECKING_EFFORT = replace(SHORTLIST, draws=1_000)

# The shot that each position is named after. Its card says why not, if another shot is better.
_NAMESAKES = {
    "ricochet": Tag.RICOCHET_TWENTY,
    "deep-ricochet": Tag.RICOCHET_TWENTY,
    "hanger": Tag.TWENTY,
    "far-hanger": Tag.TWENTY,
    "side-hanger": Tag.TWENTY,
    "follow-through": Tag.TWENTY,
    "bump": Tag.TWENTY,
    "near-takeout": Tag.TAKEOUT,
    "side-takeout": Tag.TAKEOUT,
    "far-takeout": Tag.TAKEOUT,
    "hogans-alley": Tag.TAKEOUT,
    "double": Tag.DOUBLE,
    "split": Tag.DOUBLE,
}


def cards_section(assessment: Assessment) -> Section:
    """Return the section "Position cards"."""
    opening = (
        "You sit at the bottom, with the light discs. "
        "The solid line is your disc, and a pale disc is where one ends. "
        "Each is as early in the round as it can be, with no 20s yet. "
        "Weight is measured against your open 20: 1.5 × is half as hard again."
    )
    note = assessment.brackets_words(ADVICE.draws)
    if assessment.pupil.leans:
        note += (
            " Shots are drawn as they should run, "
            "and their odds are for you once your lean is put right."
        )
    titled_advice = [
        (title, _advice_for(assessment, position))
        for title, position in assessment.options.positions
    ]
    blocks: list[Block] = [
        Paragraph(opening),
        *(_card(title, advice) for title, advice in titled_advice),
        Paragraph(note, small=True),
        _other_boards_table(assessment, titled_advice),
    ]
    return Section("Position cards", blocks)


def _namesake_of(position: Position) -> Tag | None:
    """Return the tag of the shot that a position is named after, if there is one."""
    for name, tag in _NAMESAKES.items():
        if Position.parse(name) == position:
            return tag
    return None


def _advice_for(assessment: Assessment, position: Position) -> Advice:
    """Return the advice for a card. Any shot that the position is named after is a candidate."""
    seating = assessment.seating_on(assessment.setting.board)
    state = state_to_shoot_in(position, (0, 0), None, seating.setting)
    namesake = _namesake_of(position)
    goals = () if namesake is None else (TagObjective.of(namesake),)
    return advice_on(state, seating, Request(goals=goals))


def _card(title: str, advice: Advice) -> Card:
    """Return a picture of the best shot, with how to play it, its odds and an alternative."""
    state = advice.question.state
    setting = advice.question.setting
    position = state.position
    candidates = advice.turn.candidates
    best = candidates[0]
    played = play_in(Scene(position, setting), best.shot)
    hammer = "You have" if state.has_hammer else "They have"
    lines = [
        f"{describe(best.plan)}. {coach_words(best, state)}",
        f"{hammer} the hammer. {odds_words(best)}",
    ]

    alternatives = [each for each in candidates if not each.plan.has_goal_of(best.plan)]
    namesake = _namesake_of(position)
    for_namesake = next((each for each in alternatives if each.is_yours), None)
    if namesake and for_namesake and namesake not in played.tags:
        shot = for_namesake.shot
        how = plain_shot_words(shot.place, shot.aim, shot.speed, position, setting.board)
        cost = _cost_words(for_namesake, setting.rules)
        lines.append(f"Why not {namesake.caption}? {cost} To try it: {how}.")
    else:
        lines.append(_temptation_words(alternatives, setting.rules))

    # The hint of a drill is left out, because the report's first page gives it.
    if for_other_hands := hand_words(advice, drill_hint="").strip():
        lines.append(for_other_hands)
    alt = f"{sentence(position_words(position, setting.board))}. {shooter_words(played)}"
    return Card(title, cards.shot(played), alt, lines)


def _temptation_words(alternatives: Sequence[Candidate], rules: Rules) -> str:
    """Return sentences on the most tempting alternative, and on what it costs.

    A plan for a 20 tempts most, and after that the plan that most often comes off.
    """
    if not alternatives:
        return "No other plan is worth naming."
    tempting = max(alternatives, key=lambda each: (each.plan.requires(Tag.TWENTY), each.works.rate))
    return f"Tempting instead: “{describe(tempting.plan)}”. {_cost_words(tempting, rules)}"


def _cost_words(candidate: Candidate, rules: Rules) -> str:
    """Return sentences on how often a plan comes off, and on what it costs beside the best."""
    difference = candidate.difference
    verb, direction = ("gains", 1) if difference.rate > 0 else ("costs", -1)
    low, high = sorted(direction * end for end in widest(difference))
    amount = price_words(Estimate(abs(difference.rate), low, high, difference.n), rules, sign="")
    words = f"It comes off {widest_words(candidate.works)}, and {verb} {amount} points each time."
    if candidate.verdict is not Verdict.WORSE:
        words += " That is too close to call: play the one that you like."
    return words


def _other_boards_table(assessment: Assessment, titled_advice: list[tuple[str, Advice]]) -> Table:
    """Return the table of whether the first cards' plans hold on a slow board and a fast one."""
    checked = titled_advice[:_MOST_CHECKED]
    boards = other_boards(assessment.setting.board)
    cases = [(advice, boards[variant]) for _, advice in checked for variant in _OTHER_BOARDS]
    cells = iter(run_jobs(lambda case: _holds_words(assessment, *case), cases))
    rows = [[title, *(next(cells) for _ in _OTHER_BOARDS)] for title, _ in checked]

    header = [f"On a {each} (friction {boards[each].friction:.3f})" for each in _OTHER_BOARDS]
    are_all_checked = len(checked) == len(titled_advice)
    whose = "each card's" if are_all_checked else f"the first {_MOST_CHECKED} cards'"
    title = f"Does {whose} plan hold on another board?"
    return Table(title, ["", *header], rows, widths=(28, 36, 36))


def _holds_words(assessment: Assessment, advice: Advice, board: Board) -> str:
    """Return that a card's plan holds on another board or, if it is clearly beaten, by what."""
    seating = assessment.seating_on(board)
    state = state_to_shoot_in(advice.question.state.position, (0, 0), None, seating.setting)
    usual = advice.turn.candidates[0].plan
    there = evaluate_turn(state, seating, _CHECKING_EFFORT).candidates
    unbeaten = [each.plan for each in there if each.verdict is not Verdict.WORSE]
    if any(usual.has_goal_of(plan) for plan in unbeaten):
        return "It holds."
    return f"It changes to “{describe(there[0].plan)}”."
