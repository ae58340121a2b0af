"""A plan's name, and the plan as a coach would say it: place, aim, weight, result and risk."""

import math

from crokistats.analysis.objectives import is_made_or_missed
from crokistats.analysis.play import EventKind, Play, has_dropped
from crokistats.analysis.sensitivity import BoardVariant
from crokistats.analysis.statistics.intervals import Estimate, Scale
from crokistats.game.position import disc_points
from crokistats.game.round_state import RoundState
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.presentation import describe
from crokistats.strategy.advising.candidates import Candidate, TrackedRate
from crokistats.strategy.advising.columns import Instructions
from crokistats.strategy.advising.plans import Plan, PlanKind, Trick
from crokistats.strategy.advising.sturdiness import FRAGILE, OffWeight, Sturdiness
from crokistats.words.analysis.plays import end_words, moved_discs, others_sentences, steps_of
from crokistats.words.game.shots import (
    aim_at_hole_words,
    aim_words,
    place_words,
    weight_words,
    widths_words,
)
from crokistats.words.numbers import percent, rate_words, value_words

# `{their}` and `{theirs}` stand for the owner of the disc that is played at.
_NAMES = {
    PlanKind.TAKEOUT_TWENTY: "Take out and go for the 20",
    PlanKind.TWENTY_OFF_THEIRS: "Go for the 20 off {their} disc",
    PlanKind.DOUBLE: "Take out two",
    PlanKind.TAKEOUT_AND_HIDE: "Take out and hide",
    PlanKind.PEEL: "Peel: clear both discs",
    PlanKind.STICK: "Take out and stick",
    PlanKind.ROLL_AWAY: "Take out and roll away",
    PlanKind.STAY: "Take out and stay on",
    PlanKind.TAKEOUT: "Take out",
    PlanKind.TOUCH_AND_HIDE: "Touch and hide",
    PlanKind.TOUCH: "Just touch {theirs}",
    PlanKind.OPEN_TWENTY: "Go for the open 20",
    PlanKind.INDIRECT_TWENTY: "Go for a 20 with a bump or a bounce",
    PlanKind.HIDE: "Hide",
    PlanKind.LAY_IN_15: "Lay it in the 15",
    PlanKind.AWAY_FROM_THE_HOLE: "Play for points, away from the hole",
    PlanKind.LONG_SHOT_TAKEOUT: "Try for the takeout",
    PlanKind.LONG_SHOT_TWENTY: "Try a long shot at the 20",
    PlanKind.SURE_HIT: "Make sure to hit {theirs}",
    PlanKind.HIT: "Hit {theirs}",
    PlanKind.LONG_SHOT_HIT: "Try a long shot at {their} disc",
    PlanKind.ANY_VALID_SHOT: "Try for a valid shot",
    PlanKind.THROW_AWAY: "A foul: the disc is thrown away",
    PlanKind.FOUL_IF_EXACT: "A foul if played exactly",
}
_TRICKS = {
    Trick.BANK: "a bank off a peg",
    Trick.DOUBLE_KISS: "a double kiss",
    Trick.DOUBLE_KISS_OFF_A_PEG: "a double kiss off a peg",
    Trick.OTHER_PEG: "way of a peg",
}
# Each key is the most that a takeout's weight may be, as a multiple of the least that makes it.
_TAKEOUT_WEIGHTS = {
    1.2: "just enough to ditch theirs",
    2.0: "enough to ditch theirs with some to spare",
    math.inf: "hard, far more than it takes to ditch theirs",
}
_HANGS_ON: dict[OffWeight | BoardVariant, str] = {
    OffWeight.LIGHT: "the weight: played 10% light",
    OffWeight.HEAVY: "the weight: played 10% heavy",
    BoardVariant.SLOW: "the board's speed: on a slow board",
    BoardVariant.FAST: "the board's speed: on a freshly waxed board",
    BoardVariant.DEAD_PEGS: "the pegs' bounce: with dead pegs",
    BoardVariant.LIVELY_PEGS: "the pegs' bounce: with lively pegs",
}
# The least chance of giving them a 20 that is spoken of.
_WORTH_A_WORD = 0.02
# A player is told which way not to err if one way loses this much more of the rate than the other.
_ONE_SIDED = 0.06
_CONTACTS = (EventKind.DISC, EventKind.PEG, EventKind.HOLE)


@describe.register
def kind_name(kind: PlanKind, *, is_at_mine: bool = False) -> str:
    """Return the name of a kind of plan. `is_at_mine` is for the other side's shot at my disc."""
    if is_at_mine:
        return _NAMES[kind].format(their="your", theirs="yours")
    return _NAMES[kind].format(their="their", theirs="theirs")


@describe.register
def plan_name(plan: Plan, *, is_at_mine: bool = False) -> str:
    """Return a plan's name, such as `Take out, by a bank off a peg`."""
    name = kind_name(plan.kind, is_at_mine=is_at_mine)
    if plan.requested and is_made_or_missed(plan.requested):
        name = f"Try for {plan.requested.words}"
    elif plan.requested:
        name = f"{name}, for {plan.requested.words}"
    return f"{name}, by {_TRICKS[plan.trick]}" if plan.trick else name


@describe.register
def _instructions_words(instructions: Instructions) -> str:
    return coach_words(instructions.candidate, instructions.state)


def coach_words(candidate: Candidate, state: RoundState) -> str:
    """Return all that a coach would say of a candidate, with no degrees and no m/s."""
    sturdiness = candidate.sturdiness
    assert sturdiness, "the effort must report sturdiness"
    shot = candidate.shot
    play = candidate.play
    purpose = _weight_purpose(play, sturdiness.spare_weight)
    sentences = [
        f"Shoot from {place_words(shot.place, play.board)}.",
        f"{aim_as_sent_words(shot, play)}.",
        f"Weight: {purpose} ({weight_words(shot.speed, play.board)}){_way_not_to_err(sturdiness)}.",
        _shooter_sentence(candidate, is_last_shot=sum(state.discs_left) == 1),
        *others_sentences(play),
        _risk_sentence(candidate),
    ]
    if is_fragile(candidate):
        sentences.append(
            f"Warning: this hangs on {_HANGS_ON[sturdiness.worst_case]}, "
            f"it comes off only {percent(candidate.least_works)}."
        )
    return " ".join(sentences)


def brief_words(candidate: Candidate, *, from_any_lane: bool = False) -> str:
    """Return where to shoot from, what to hit and how hard. A hide says how safe it is."""
    shot = candidate.shot
    board = candidate.play.board
    place = "any lane" if from_any_lane else place_words(shot.place, board)
    err = _way_not_to_err(candidate.sturdiness) if candidate.sturdiness else ""
    sentences = [
        f"shoot from {place}.",
        f"{aim_as_sent_words(shot, candidate.play)}, with {weight_words(shot.speed, board)}{err}.",
    ]
    if candidate.removal and candidate.plan.requires(Tag.HIDE):
        sentences.append(f"They still take yours out {over_hands_words(candidate.removal)}.")
    return " ".join(sentences)


def is_fragile(candidate: Candidate) -> bool:
    """Return whether a plan hangs on the board or the weight more than a player would expect.

    Everybody knows that an open 20 does.
    """
    is_usual = candidate.plan.kind is PlanKind.OPEN_TWENTY
    return not is_usual and candidate.works.rate - candidate.least_works > FRAGILE


def aim_as_sent_words(meant: Shot, play: Play) -> str:
    """Return what the disc must hit, and how to allow for a lean.

    `play` is the shot that is `meant`, as this player's hand sends it.
    """
    first = next((event for event in play.events[1:] if event.disc == 0), None)
    if first is None or first.kind not in (EventKind.DISC, EventKind.PEG):
        return aim_at_hole_words(meant.place, meant.aim, play.board)
    sent = play.shot
    hit = aim_words(sent.place, sent.aim, sent.speed, play.start, play.board)
    lean = math.radians(sent.aim - meant.aim)
    start = play.events[0]
    offset = widths_words(abs(lean) * math.dist((start.x, start.y), (first.x, first.y)), play.board)
    if not offset:
        return hit
    return f"{hit}, aiming {offset} further {'left' if lean > 0 else 'right'} for your lean"


def _weight_purpose(play: Play, spare_weight: float) -> str:
    """Return what a shot's weight is to do, such as `just enough to ditch theirs`."""
    if Tag.OPEN_TWENTY in play.tags:
        return "as for any open 20"
    if Tag.TAKEOUT in play.tags:
        return next(words for most, words in _TAKEOUT_WEIGHTS.items() if spare_weight < most)
    if Tag.TWENTY in play.tags:
        carried = "your disc" if has_dropped(play, 0) else "another of yours"
        return f"just enough to carry {carried} into the hole"
    if moved := moved_discs(play):
        struck = moved[0]
        if any(event.disc == struck and event.kind == EventKind.PEG for event in play.events):
            return "enough to send the disc that you hit off the peg"
        if rest := play.rest[struck]:
            distance = widths_words(math.dist(rest, play.start.discs[struck - 1]), play.board)
            if not distance:
                return "so soft that the other disc hardly moves"
            return f"enough to move the disc that you hit by {distance}"
    return "just enough to get there" if play.rest[0] else "firm"


def _way_not_to_err(sturdiness: Sturdiness) -> str:
    better_if_heavy = sturdiness.works[OffWeight.HEAVY] - sturdiness.works[OffWeight.LIGHT]
    if better_if_heavy > _ONE_SIDED:
        return "; never light"
    if better_if_heavy < -_ONE_SIDED:
        return "; never heavy"
    return ""


def _shooter_sentence(candidate: Candidate, is_last_shot: bool) -> str:
    """Return the shooter's way, where it should end, and why."""
    play = candidate.play
    ending = f"{end_words(play, 0)}{_reason_for_ending(play, candidate.removal, is_last_shot)}"
    contacts = [event.kind for event in play.events if event.disc == 0 and event.kind in _CONTACTS]
    # The sentence on the aim has already named a single hit.
    if contacts in ([], [EventKind.DISC]):
        return f"Your disc {ending}."
    steps = dict.fromkeys(steps_of(play, 0))
    return f"Your disc {', '.join(steps)} and {ending}."


def _reason_for_ending(play: Play, removal: Estimate | None, is_last_shot: bool) -> str:
    """Return the words that follow where the shooter ends, with their comma or space."""
    if not play.valid:
        return ", which is a foul"
    if has_dropped(play, 0):
        return " for a 20"
    rest = play.rest[0]
    points = disc_points(rest, play.board) if rest else 0
    if not points:
        clears_the_board = Tag.PEEL in play.tags and not play.position.mine
        is_worth_saying = clears_the_board and not is_last_shot
        return ", so that they have nothing to play off" if is_worth_saying else ""
    if is_last_shot:
        return f", where it counts {points}"
    if removal:
        return f", where they take it out {over_hands_words(removal)} of the time"
    if points < 15:
        return ", so that they must hit it, far from the hole"
    return ", so that they must hit it"


def _risk_sentence(candidate: Candidate) -> str:
    """Return the chances of a foul and of giving them a 20."""
    foul = over_hands_words(candidate.rates[TrackedRate.FOUL])
    own_goal = candidate.rates[TrackedRate.OWN_GOAL]
    if own_goal.rate < _WORTH_A_WORD:
        return f"You foul {foul} of the time."
    return f"You foul {foul} of the time, and sink a 20 for them {over_hands_words(own_goal)}."


def over_hands_words(share: Estimate) -> str:
    """Return a share with its range over the hands, but not its interval of sampling."""
    return ranged_words(share.rate, share.hand_low, share.hand_high)


def ranged_words(rate: float, low: float, high: float, scale: Scale = Scale.SHARE) -> str:
    """Return a figure with its range, such as `58% (49–67%)`, or alone if the range is empty."""
    return value_words(rate, scale) if low == high else rate_words(rate, low, high, scale)
