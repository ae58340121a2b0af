"""Advice as a player reads it."""

import math

from crokistats.analysis.statistics.intervals import Estimate, Scale, Z, widest
from crokistats.analysis.statistics.verdicts import Verdict
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.game.round_state import RoundState
from crokistats.game.shot import PLACE_STEP
from crokistats.game.sight import LANES
from crokistats.game.tags import Tag
from crokistats.presentation import describe
from crokistats.strategy.advice import Advice
from crokistats.strategy.advising.candidates import Candidate, Odds, TrackedRate
from crokistats.strategy.advising.needs import Decided, Demand, Needs, TieInGame
from crokistats.strategy.advising.plans import PlanKind
from crokistats.strategy.advising.simplicity import Intricacy
from crokistats.text import sentence
from crokistats.words.game.shots import exact_words
from crokistats.words.numbers import percent, range_words
from crokistats.words.players import DRILL_HINT
from crokistats.words.strategy.plans import (
    brief_words,
    coach_words,
    over_hands_words,
    plan_name,
    ranged_words,
)

_SHOTS = {
    Tag.VALID: "valid shot",
    Tag.TAKEOUT: "takeout",
    Tag.STAY: "takeout that stays on the board",
    Tag.TWENTY: "20",
    Tag.TAKEOUT_TWENTY: "takeout with a 20",
    Tag.DOUBLE: "double takeout",
}
# If one of these is both needed and enough, the news is that it is needed.
_RARE = (Tag.TWENTY, Tag.TAKEOUT_TWENTY)
_PARTS_OF_A_PLAN = {TrackedRate.TAKEOUT: "the takeout", TrackedRate.TWENTY: "the 20"}
_TIES_IN_GAME = {
    TieInGame.NOTHING: "The game is decided already.",
    TieInGame.AS_GOOD_AS_A_WIN: "A tie wins the game, so play not to lose.",
    TieInGame.AS_BAD_AS_A_LOSS: "A tie loses the game, so play for the win.",
}
_TWENTIES = {1: "one 20", 2: "two 20s", 3: "three 20s", 4: "four 20s", 5: "five 20s"}
# The rate of a part of a plan is not said if it is this near the rate of the whole plan.
_SAME_RATE = 0.03
# The short advice says so if a plan that is not for a 20 makes one this often.
_OFTEN_A_TWENTY = 0.1
# For a stick or a roll it gives the takeout's own rate, if that is so much higher than the plan's.
_FAR_SURER = 0.15
# Places are alike if they differ by less than this share of a won round.
_ALIKE = 0.01
# Totals are multiples of this, so it is the least margin that wins.
_LEAST_MARGIN = 5


@describe.register
def advice_words(advice: Advice, *, full: bool = False) -> str:
    """Return the advice in its `short_lines`, or else in full."""
    return _full_words(advice) if full else "\n".join(short_lines(advice))


def short_lines(advice: Advice) -> list[str]:
    """Return what the score demands, the shot, one alternative, and the caller's own shots."""
    lead, *others = advice.turn.candidates
    how = brief_words(lead, from_any_lane=_suits_any_lane(advice))
    name = plan_name(lead.plan)
    shot = f"{name}. {sentence(how)}" if ":" in name else f"{name}: {how}"
    is_decided = bool(advice.turn.needs and advice.turn.needs.decided)
    worth = "" if is_decided and not lead.odds.game_win else f"; {_worth_words(lead.odds)}"
    lines = [advice.needs, f"{shot} {_works_words(lead)}{worth}, n = {lead.works.n:,}."]
    found = [candidate for candidate in others if not candidate.is_yours]
    if alternative := _alternative(found):
        lines.append(_against_the_lead(alternative))
    return lines + [f"Yours: {_against_the_lead(each)}" for each in others if each.is_yours]


def _suits_any_lane(advice: Advice) -> bool:
    """Return whether the advice is an open 20 that is about as good from all three lanes."""
    lead = advice.turn.candidates[0]
    if lead.plan.kind is not PlanKind.OPEN_TWENTY or advice.question.position.discs:
        return False
    least = lead.odds.value.rate - _ALIKE * lead.odds.objective.unit
    good = [shot.place for shot, odds in advice.turn.places.items() if odds.value.high >= least]
    return all(any(abs(place - lane) <= PLACE_STEP for place in good) for lane in LANES.values())


def _alternative(others: list[Candidate]) -> Candidate | None:
    """Return the next best plan that is plain, or else the next best of any kind."""
    plain = [candidate for candidate in others if candidate.intricacy is Intricacy.PLAIN]
    return next(iter(plain or others), None)


def _worth_words(odds: Odds) -> str:
    """Return a clause on what the round or the game is then worth."""
    if odds.game_win:
        return f"you win the game {_widest_words(odds.game_win)}"
    if odds.objective.by_difference:
        return f"the round gives you {_widest_words(odds.shown, Scale.POINTS)}"
    return f"your chance in the round is {_widest_words(odds.shown)}"


def _works_words(candidate: Candidate) -> str:
    """Return how often a plan comes off, with at most one other rate that a player would want."""
    plan = candidate.plan
    if plan.is_a_foul:
        return f"It fouls {_widest_words(candidate.rates[TrackedRate.FOUL])}"
    works = f"It comes off {_widest_words(candidate.works)}"
    twenty = candidate.rates[TrackedRate.TWENTY]
    if twenty.rate >= _OFTEN_A_TWENTY and not plan.requires(Tag.TWENTY):
        return f"{works}, and makes a 20 {_widest_words(twenty)}"
    takeout = candidate.rates[TrackedRate.TAKEOUT]
    # A hide has a second rate already, which is how often they take it out.
    is_about_the_rest = plan.requires(Tag.TAKEOUT) and not plan.requires(Tag.HIDE)
    if is_about_the_rest and takeout.rate > candidate.works.rate + _FAR_SURER:
        return f"{works}, the takeout alone {_widest_words(takeout)}"
    return works


def _against_the_lead(candidate: Candidate) -> str:
    """Return a plan's name, and how it compares with the one that is advised."""
    odds = candidate.odds
    figure = _widest_words(odds.headline, odds.headline_scale)
    name = plan_name(candidate.plan)
    return f"“{name}” is {candidate.verdict.value}, at {figure}."


def _full_words(advice: Advice) -> str:
    """Return the state of the round and what it demands, each plan, and what all that rests on."""
    lines = [f"{state_words(advice)}. {advice.needs}"]
    for number, candidate in enumerate(advice.turn.candidates, start=1):
        shot = candidate.shot
        details = [coach_words(candidate, advice.question.state), odds_words(candidate)]
        if number == 1 and (for_other_hands := hand_words(advice)):
            details.append(for_other_hands)
        details.append(f"({exact_words(shot.place, shot.aim, shot.speed)})")
        lines.append(f"\n{number}. {heading_words(candidate)}")
        lines += [f"   {detail}" for detail in details]
    return "\n".join([*lines, f"\n{basis_words(advice)}"])


def state_words(advice: Advice) -> str:
    """Return the 20s, the discs left and any points in the game, with no final full stop."""
    in_round = sentence(str(advice.question.state))
    if advice.question.game is None:
        return in_round
    mine, theirs = advice.question.game
    return f"{in_round}; game {mine}–{theirs}"


def heading_words(candidate: Candidate) -> str:
    """Return a candidate's plan and verdict, such as `Peel: clear both discs (worse).`"""
    verdict = "the best plan" if candidate.verdict is Verdict.BEST else candidate.verdict.value
    whose = "yours; " if candidate.is_yours else ""
    return f"{plan_name(candidate.plan)} ({whose}{verdict})."


def odds_words(candidate: Candidate) -> str:
    """Return what a candidate is worth, the figure that ranks it first, and how often it works."""
    odds = candidate.odds
    sentences = []
    if odds.game_win:
        sentences.append(f"You win the game {_widest_words(odds.game_win)}.")
    worth = _widest_words(odds.shown, odds.objective.scale)
    results = f"win {percent(odds.win.rate)}, tie {percent(odds.tie.rate)}"
    if odds.objective.by_difference:
        sentences.append(f"The round gives you {worth}: {results}.")
    else:
        sentences.append(f"Your chance in the round is {worth}: {results}.")
    sentences.append(_works_sentence(candidate))
    return " ".join(sentences)


def foul_words(candidate: Candidate) -> str:
    """Return how often a candidate fouls, such as `It is a foul 12% of the time (10–14%).`"""
    foul = candidate.rates[TrackedRate.FOUL]
    return f"It is a foul {percent(foul.rate)} of the time ({range_words(*widest(foul))})."


def _works_sentence(candidate: Candidate) -> str:
    """Return how often a plan comes off, and any part of it that comes off clearly more often."""
    if candidate.plan.is_a_foul:
        return foul_words(candidate)
    whole = f"The plan comes off {_widest_words(candidate.works)}"
    parts = [
        f"{part} alone {over_hands_words(candidate.rates[rate])}"
        for rate, part in _PARTS_OF_A_PLAN.items()
        if candidate.rates[rate].rate > candidate.works.rate + _SAME_RATE
    ]
    return f"{whole}; {', and '.join(parts)}." if parts else f"{whole}."


def _widest_words(estimate: Estimate, scale: Scale = Scale.SHARE) -> str:
    return ranged_words(estimate.rate, *widest(estimate), scale)


def hand_words(advice: Advice, drill_hint: str = DRILL_HINT) -> str:
    """Return the `drill_hint` if that drill would tell much, and any plan best for another hand."""
    sentences = [drill_hint] if advice.hangs_on_firm_aim and drill_hint else []
    for_other_hands = [
        f"“{plan_name(candidate.plan)}” would be best for a {candidate.best_for} hand"
        for candidate in advice.turn.candidates
        if candidate.best_for
    ]
    if for_other_hands:
        sentences.append(f"{', and '.join(for_other_hands)}.")
    return " ".join(sentences)


def basis_words(advice: Advice) -> str:
    """Return the advice's sample sizes, and whether the rest of the round is exact or estimated."""
    question = advice.question
    sentences = []
    if not question.setting.rules.by_difference:
        sentences.append("In a chance, a tie counts half.")
    draws = f"n = {question.n:,} draws a plan"
    widest_half_interval = Z * math.sqrt(0.25 / question.n)
    within = f"within ±{math.ceil(100 * widest_half_interval)}%"
    if question.is_exact:
        sentences.append(f"In brackets: 95% intervals, {draws}; other rates are {within}.")
    else:
        sentences.append(
            "In brackets: 95% ranges for such players, no narrower than the simulation's "
            f"intervals, {draws}; other rates are a typical hand's, {within}."
        )
    if advice.played_out:
        sentences.append(
            "What follows the shot is a learned estimate, "
            f"corrected by playing out {advice.played_out:,} rounds; the intervals allow for that."
        )
    else:
        sentences.append("This is the last shot, so each outcome is scored exactly.")
    return " ".join(sentences)


@describe.register
def needs_words(needs: Needs) -> str:
    """Return what the score demands of this shot, or that the round is decided."""
    is_last_shot = sum(needs.state.discs_left) == 1
    if needs.by_difference:
        return "Every point counts, since the round gives the difference of the totals."
    if needs.decided is Decided.WON and is_last_shot:
        return "The round is won: just give them nothing back."
    if needs.decided is Decided.WON:
        return "The round is won, whatever is shot."
    if needs.decided is Decided.LOST:
        return "The round is lost, whatever is shot."
    in_round = _last_shot_words(needs) if is_last_shot else _twenties_words(needs.state)
    return f"{in_round} {_TIES_IN_GAME[needs.tie_in_game]}" if needs.tie_in_game else in_round


def _last_shot_words(needs: Needs) -> str:
    """Return what the round's last shot must do, when I do not lead."""
    mine, theirs = needs.state.score
    behind = theirs - mine
    standing = f"You are {behind} points behind" if behind else "The totals are level"
    if needs.tie is None:
        return f"{standing}, and no shot was found that saves the round."
    if needs.win is None:
        standing += ", and no shot was found that wins"
        told = {"ties": needs.tie}
    elif behind and (needs.tie.enough, needs.tie.needed) != (needs.win.enough, needs.win.needed):
        told = {"wins": needs.win, "at least ties": needs.tie}
    else:
        told = {"wins": needs.win}
    clauses = [
        _demand_words(demand, result, behind + _LEAST_MARGIN if demand is needs.win else behind)
        for result, demand in told.items()
    ]
    has_exceptions = any(demand.has_exceptions for demand in told.values())
    proviso = ", barring accidents" if has_exceptions else ""
    return f"{standing}: {'; '.join(clauses)}{proviso}."


def _demand_words(demand: Demand, result: str, points: int) -> str:
    """Return what gives a `result`, such as `any takeout wins`, or else the `points` it takes."""
    if demand.enough is demand.needed and demand.enough in _RARE:
        return f"only a {_SHOTS[demand.enough]} {result}"
    if demand.enough:
        return f"any {_SHOTS[demand.enough]} {result}"
    if demand.needed:
        return f"it takes a {_SHOTS[demand.needed]}, and a gain of {points} points {result}"
    return f"a gain of {points} points {result}"


def _twenties_words(state: RoundState) -> str:
    """Return what the race for 20s asks of me, before the last shot."""
    mine, theirs = state.twenties
    gap = abs(mine - theirs)
    count = _TWENTIES.get(gap, f"{gap} 20s")
    is_behind_on_board = state.points_lead < TWENTY_POINTS * (mine - theirs)
    board = "level the board" if is_behind_on_board else "keep the board even"
    if mine > theirs:
        return (
            f"You are {count} ahead: you need no more, so long as you give them none and {board}."
        )
    if mine < theirs:
        return (
            f"You are {count} behind: you need 20s, "
            f"or to end over {TWENTY_POINTS * gap} points ahead on the board."
        )
    if state.has_hammer:
        return f"The 20s are level, so your last shot can decide it: match their 20s and {board}."
    return (
        "The 20s are level and they shoot last: "
        "you need a 20 more than they make, or a disc that they cannot remove."
    )
