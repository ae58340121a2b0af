"""A fit as a player reads it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crokistats.analysis.statistics.intervals import outwards, share_from_count
from crokistats.fitting.player.batches import Batch, Batches, added
from crokistats.fitting.player.calls import LIP_OUT, PEG
from crokistats.fitting.player.checks import CountCheck, checks_of, is_streaky
from crokistats.fitting.player.findings import (
    Lean,
    WeakerHalf,
    leans,
    lopsided_misses,
    sure_sign,
    weaker_half,
)
from crokistats.fitting.player.fit import Fit, parameter_estimate
from crokistats.fitting.player.information import DRILL_SHOTS, NextDrill, next_drill
from crokistats.fitting.player.posterior import Posterior
from crokistats.fitting.player.recorded import LeanAllowedFor, RecordedPlayer
from crokistats.fitting.player.shot_effects import ShotEffect, shot_effects
from crokistats.game.board import Board
from crokistats.players.profile import RATE, TAKEOUT_RATE, Context, DecidedBy
from crokistats.presentation import describe
from crokistats.records.practice.wording.labels import OPEN_TWENTY
from crokistats.text import counted, sentence
from crokistats.words.fitting.batches import Naming, batches_words
from crokistats.words.numbers import estimate_words, percent, percent_range, rate_words
from crokistats.words.players import TAKEOUT_DRILL_WORDS, aim_error_mm, level_near

if TYPE_CHECKING:
    from crokistats.fitting.ratings.match_skill import MatchSkill

_PUZZLING_GAP = 0.03  # between a fitted rate and the counted share
_LAST_SETS = 4  # the number of sets of homework that are listed for each drill

_DRILL_WORDS = {
    NextDrill.OPEN_TWENTY: (
        f"Shoot {DRILL_SHOTS} open 20s from the middle, "
        "and tally each miss as short, long, left or right."
    ),
    NextDrill.STOP: (
        f"Slide {DRILL_SHOTS} discs to stop on the near 15 line, "
        "and tally each miss as short or long."
    ),
    NextDrill.TAKEOUT: f"{sentence(TAKEOUT_DRILL_WORDS)}. Write the drill as 'takeout drill'.",
}
BALANCES = {
    WeakerHalf.AIM: (
        "Your aim is the weaker half: "
        "it strays more than is usual at your rate, and your weight less."
    ),
    WeakerHalf.WEIGHT: (
        "Your weight is the weaker half: "
        "it varies more than is usual at your rate, and your aim less."
    ),
    WeakerHalf.EVEN: (
        "Neither your aim nor your weight stands out from other players' at your rate."
    ),
    WeakerHalf.UNKNOWN: (
        "These records cannot tell aim from weight, so a typical mix of the two is assumed."
    ),
}
_PARAMETER_WORDS = {
    RATE: "the open-20 rate",
    "aim_sd": "aim",
    "speed_sd": "weight",
    "aim_bias": "a lean left or right",
    "speed_bias": "a lean short or long",
    "aim_growth": "aim on hard shots",
    "flub_rate": "how often a shot is flubbed",
}
_MISS_WORDS = {PEG: "off a peg", LIP_OUT: "lipped out"}  # any other way is its own word
_TOO_CLOSE = "Too close to call."


@describe.register
def fit_words(fit: Fit) -> str:
    """Return a fit as printed: the record, the stroke, the checks, and what to record next."""
    posterior = fit.posterior
    reading = fit.notes[len(fit.left_out) :]
    return _paragraphs(
        [f"{fit.name or 'The player'}, from {fit.question.source}: {record_words(posterior)}."],
        [stroke_words(fit)],
        homework_lines(posterior.batches),
        [decided_words(fit), *check_lines(fit), *fit.left_out],
        [f"To learn the most next: {fit.next_drill}"],
        reading,
    )


def stroke_words(fit: Fit) -> str:
    """Return a paragraph on a fitted player's rates, and one on their aim and weight."""
    posterior = fit.posterior
    sure_effects = [effect for effect in shot_effects(posterior).values() if effect.sign]
    return _paragraphs(
        [
            " ".join([rate_line(fit), *own_count_lines(fit)]),
            *lane_lines(fit),
            *context_lines(fit),
            takeout_line(fit),
        ],
        [
            BALANCES[weaker_half(posterior)],
            *spread_lines(fit),
            *lean_lines(leans(posterior), posterior.board),
            *lopsided_lines(posterior),
            *map(shot_effect_words, sure_effects),
        ],
    )


def _paragraphs(*paragraphs: Sequence[str]) -> str:
    """Return some paragraphs as one text. Each is a list of lines, and an empty one is left out."""
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


@describe.register
def next_drill_words(drill: NextDrill) -> str:
    """Return how to do a drill, and what to write down."""
    return _DRILL_WORDS[drill]


def record_words(posterior: Posterior, named: Naming = str) -> str:
    """Return the data behind a fit, such as `58 of 100 open 20s from the middle`."""
    if posterior.skill:
        return _match_record_words(posterior.skill)
    return batches_words(posterior.batches, named)


def _match_record_words(skill: "MatchSkill") -> str:
    if skill.is_from_results:
        return f"the results of {counted(skill.games, 'game')}"
    record = f"{skill.twenties:,} 20s in {skill.rounds:,} rounds of singles"
    if skill.opponents_rate is None:
        return record
    opponents = f"opponents who seem to make {percent(skill.opponents_rate)} of open 20s"
    return f"{record}, against {opponents}"


def rate_line(fit: Fit) -> str:
    """Return a line on the fitted open-20 rate, with its interval and the nearest level."""
    posterior = fit.posterior
    rate = parameter_estimate(fit)
    is_counted = rate.n and not posterior.skill
    shots = "Open 20s" if is_counted else "Open 20s, inferred through the model,"
    if not posterior.skill and posterior.batches.lanes != ["middle"]:
        shots += f" from the {posterior.batches.lane}"
    if posterior.context == Context.MATCH:
        shots += " in matches"
    words = estimate_words(rate, of="rounds" if posterior.skill else "shots")
    return f"{shots}: {words}. The nearest level is {level_near(rate.rate)}."


def own_count_lines(fit: Fit) -> list[str]:
    """Return a sentence on why the open-20 rate is not the share that was counted, if it is not."""
    posterior = fit.posterior
    lane = posterior.batches.lane
    count = added(posterior.batches.of(OPEN_TWENTY, lane=lane, context=posterior.context))
    if posterior.skill or not count.attempts:
        return []
    share = count.made / count.attempts
    if abs(share - parameter_estimate(fit).rate) < _PUZZLING_GAP:
        return []
    return [f"Your count alone gives {share:.0%}, but other shots and players count too."]


def takeout_line(fit: Fit) -> str:
    """Return a line on the takeout drill's rate, with how to do the drill if that would help."""
    rate = parameter_estimate(fit, TAKEOUT_RATE)
    if rate.n:
        return f"The takeout drill: {estimate_words(rate, of='shots')}."
    is_measured = fit.posterior.is_decided("aim_growth")
    source = "your other shots" if is_measured else "players like you"
    line = f"The takeout drill, inferred from {source}: {_short_rate(fit, TAKEOUT_RATE)}."
    if is_measured or next_drill(fit.posterior) is NextDrill.TAKEOUT:
        return line
    return f"{line} To measure it, {TAKEOUT_DRILL_WORDS}."


def _short_rate(fit: Fit, parameter: str) -> str:
    """Return the rate in one row of a fit's table, such as `58% (49–67%)`."""
    estimate = parameter_estimate(fit, parameter)
    return rate_words(estimate.rate, estimate.low, estimate.high)


def lane_lines(fit: Fit) -> list[str]:
    """Return a line that compares the open-20 rates by lane, if two or more were recorded."""
    posterior = fit.posterior
    if len(posterior.batches.lanes) < 2:
        return []
    rates = {lane: posterior.rates(lane) for lane in posterior.batches.lanes}
    best, *others = sorted(rates, key=lambda lane: -rates[lane].mean())
    listed = ", ".join(f"{lane} {_short_rate(fit, f'{RATE}_{lane}')}" for lane in (best, *others))
    if beaten := [lane for lane in others if sure_sign(rates[best] - rates[lane])]:
        verdict = f"The {best} suits you better than the {' or the '.join(beaten)}."
    else:
        verdict = _TOO_CLOSE
    heading = "By lane, in drills" if len(posterior.batches.contexts) > 1 else "By lane"
    return [f"{heading}: {listed}. {verdict}"]


def context_lines(fit: Fit) -> list[str]:
    """Return a line that compares the open-20 rate in drills and matches, if both were recorded."""
    posterior = fit.posterior
    if len(posterior.batches.contexts) < 2:
        return []
    drills = _short_rate(fit, f"{RATE}_{Context.DRILL}")
    matches = _short_rate(fit, f"{RATE}_{Context.MATCH}")
    losses = posterior.rates(context=Context.DRILL) - posterior.rates(context=Context.MATCH)
    verdicts = {1: "You make fewer in matches.", -1: "You make more in matches.", 0: _TOO_CLOSE}
    return [f"In drills {drills}, and in matches {matches}. {verdicts[sure_sign(losses)]}"]


def spread_lines(fit: Fit) -> list[str]:
    """Return a line on the standard deviations of aim and weight, if the records decide them."""
    if not fit.posterior.is_decided("aim_sd"):
        return []
    mm_per_degree = aim_error_mm(1, fit.posterior.board)
    aim = _size_words(fit, "aim_sd", mm_per_degree, " mm")
    weight = _size_words(fit, "speed_sd", 100, "%")
    return [
        f"Two shots in three pass within {aim} of your usual line at the hole, "
        f"and are within {weight} of your usual weight."
    ]


def _size_words(fit: Fit, parameter: str, scale: float, unit: str) -> str:
    """Return a parameter times `scale` with its interval, such as `7 mm (5 to 9)`."""
    estimate = parameter_estimate(fit, parameter)
    least, most = outwards(scale * estimate.low, scale * estimate.high)
    return f"{scale * estimate.rate:.0f}{unit} ({least:.0f} to {most:.0f})"


def lean_lines(found: list[Lean], board: Board) -> list[str]:
    """Return a line for each lean, such as `You miss long: on average you shoot 6% too hard.`"""
    return [
        f"You miss {lean.way}: on average you shoot {lean_amount_words(lean, board)}."
        for lean in found
    ]


def lean_amount_words(lean: Lean, board: Board) -> str:
    """Return the size of a lean, such as `6% too hard (3 to 9%)`."""
    if lean.parameter == "speed_bias":
        scale = 100.0
        unit = "%"
        direction = "too hard" if lean.size > 0 else "too soft"
    else:
        scale = aim_error_mm(1, board)
        unit = " mm"
        direction = f"{lean.way} of the hole"
    low, middle, high = sorted(scale * abs(size) for size in (lean.size, lean.low, lean.high))
    amount = f"{middle:.0f}{unit} {direction}"
    if low == high:
        return amount
    least, most = outwards(low, high)
    return f"{amount} ({least:.0f} to {most:.0f}{unit})"


@describe.register
def lean_allowed_for_words(allowed: LeanAllowedFor) -> str:
    """Return the note that a command gives when its player's record shows a lean."""
    amount = lean_amount_words(allowed.lean, allowed.board)
    return (
        f"On average {allowed.label} shoots {amount}. "
        "A shot that is advised to them aims off for that, and its figures assume that they do. "
        "All their other shots keep the lean."
    )


def lopsided_lines(posterior: Posterior) -> list[str]:
    """Return a line for each lopsided pair of ways of missing that shows no sure lean."""
    leaning = {lean.way for lean in leans(posterior)}
    return [
        f"You called {pair.commoner_count:,} misses {pair.commoner} "
        f"and {pair.rarer_count:,} {pair.rarer}. "
        "That may be a lean, but the record cannot be sure."
        for pair in lopsided_misses(posterior)
        if pair.commoner not in leaning
    ]


def shot_effect_words(effect: ShotEffect) -> str:
    """Return a sentence on a kind of shot, beside what the rest of the record implies."""
    verdicts = {1: "a weakness of yours", -1: "a strength of yours", 0: "within luck"}
    return (
        f"At {effect.kind} you made {effect.made:,} of {effect.attempts:,}, "
        f"where your other shots suggest {effect.expected:,.0f}: {verdicts[effect.sign]}."
    )


def homework_lines(batches: Batches, named: Naming = str) -> list[str]:
    """Return a line on the finished sets that had a target, if any did, and one for each drill."""
    all_sets: list[Batch] = []
    drill_lines = []
    for kind, alike in batches.by_kind.items():
        if sets := [each for each in alike if each.target and each.attempts >= each.target.tries]:
            all_sets += sets
            results = ", ".join(map(_set_words, sets[-_LAST_SETS:]))
            drill_lines.append(f"{sentence(named(kind))}: {results}.")
    if not all_sets:
        return []
    passed = sum(batch.is_passed for batch in all_sets)
    summary = f"In practice you passed {passed} of {counted(len(all_sets), 'set')}."
    return [summary, *drill_lines]


def _set_words(batch: Batch) -> str:
    count = f"{batch.made} of {batch.attempts}"
    return f"{count} (passed)" if batch.is_passed else count


def miss_words(posterior: Posterior) -> str:
    """Return how the open 20s missed, such as `5 short, 20 long`, or "" if no miss was tallied."""
    misses = added(posterior.batches.of(OPEN_TWENTY)).misses
    if not any(misses.values()):
        return ""
    return ", ".join(f"{count:,} {_MISS_WORDS.get(way, way)}" for way, count in misses.items())


def decided_words(fit: Fit) -> str:
    """Return sentences on which parameters the records decide, and which the prior does."""
    decided = []
    assumed = []
    for parameter, words in _PARAMETER_WORDS.items():
        if fit.table["decided_by"][parameter] == DecidedBy.DATA:
            decided.append(words)
        else:
            assumed.append(words)
    sentences = [
        f"The records decide: {', '.join(decided) or 'nothing yet'}.",
        f"Mostly assumed, from a typical player: {', '.join(assumed) or 'nothing'}.",
    ]
    if any(part.tallies for part in fit.posterior.evidence if part.kind.drill == OPEN_TWENTY):
        sentences += [
            "The fit allows that people call a missed 20 in different ways.",
            "Stops on the line leave no such doubt.",
        ]
    return " ".join(sentences)


def check_lines(fit: Fit, named: Naming = str) -> list[str]:
    """Return lines on how well the fitted player reproduces the record."""
    if skill := fit.posterior.skill:
        if skill.is_from_results:
            return []
        return [
            f"Check: the fitted players would make {skill.expected:,.0f} 20s in those rounds, "
            f"against {skill.twenties:,}."
        ]
    failed = [check for check in checks_of(fit.posterior) if not check.agrees]
    lines = [_failed_check_line(check, named) for check in failed]
    if is_streaky(fit.posterior):
        lines.append(
            "Check: your batches differ by more than luck. "
            "The fit is their average, and less sure than it says."
        )
    return lines or ["Check: the fitted player reproduces every count on the sheet, within luck."]


def _failed_check_line(check: CountCheck, named: Naming) -> str:
    if check.kind.is_own:
        remedy = "The model may misjudge this shot."
    else:
        remedy = "Look over those rows, and trust the fit less."
    return (
        f"Check: {sentence(named(check.kind))} do not fit the rest: "
        f"{check.seen:,} of {check.n:,} {check.result}, "
        f"where the model expects {check.low:,} to {check.high:,}. {remedy}"
    )


def recorded_words(player: RecordedPlayer) -> str:
    """Return a player's name with their record, in the lane and context that the fit stands for."""
    batches = player.batches
    if batches is None:
        return f"{player.label} (fitted to match records)"
    context = Context.MATCH if Context.MATCH in batches.contexts else Context.DRILL
    total = added(batches.of(OPEN_TWENTY, lane=batches.lane, context=context))
    if not total.attempts:
        drills = "their drills" if batches.lanes else "drills with no open 20s"
        return f"{player.label} (fitted to {drills})"
    shots = f"{total.attempts:,} open 20s"
    if len(batches.lanes) > 1:
        shots += f" from the {batches.lane}"
    if len(batches.contexts) > 1:
        shots += " in matches"
    share = share_from_count(total.made, total.attempts)
    interval = f"95% interval {percent_range(share.low, share.high)}"
    return f"{player.label} ({share.rate:.0%} of {shots}, {interval})"
