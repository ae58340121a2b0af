"""A fit as a player reads it."""

import math
from typing import TYPE_CHECKING, Any

from crokistats.analysis.statistics.intervals import Estimate
from crokistats.fitting.player import findings
from crokistats.fitting.player.batches import DRILL, MATCH, added
from crokistats.fitting.player.findings import is_streaky, sure_sign
from crokistats.fitting.player.posterior import Posterior
from crokistats.game.board import Board
from crokistats.players.profile import PRIOR, RATE
from crokistats.records.practice.labels import OPEN_TWENTY
from crokistats.text import sentence
from crokistats.words.numbers import estimate_words, percent, rate_words
from crokistats.words.players import at_the_hole, level_near

if TYPE_CHECKING:
    from crokistats.fitting.player.fit import Fit


BALANCES = {
    findings.AIM: "Your aim is the weaker half: it strays more than is usual at your rate, and your weight less.",
    findings.WEIGHT: "Your weight is the weaker half: it varies more than is usual at your rate, and your aim less.",
    findings.EVEN: "Neither your aim nor your weight stands out from other players' at your rate.",
    findings.UNKNOWN: "These records cannot tell aim from weight, so a typical mix of the two is assumed.",
}
_CALLING = (
    " It is assumed that you called each missed 20 by its larger fault. Another habit can mislead the fit about aim, "
    "weight and leans; stops on the line cannot."
)
_PARAMETERS = {
    "aim_sd": "aim",
    "speed_sd": "weight",
    "aim_bias": "a lean left or right",
    "speed_bias": "a lean short or long",
    "aim_growth": "aim on hard shots",
    "flub_rate": "how often a shot is flubbed",
}


def fit_words(fit: "Fit") -> str:
    posterior = fit._posterior
    paragraphs = [
        [f"{fit.name or 'The player'}, from {fit._source}: {record_words(posterior)}."],
        [rate_line(fit), *lane_lines(fit), *context_lines(fit)],
        [
            BALANCES[findings.weaker_half(posterior)],
            *spread_lines(fit),
            *lean_lines(findings.leans(posterior), posterior.board),
        ],
        [decided_words(fit), *check_lines(fit), *fit.left_out],
        [f"To learn the most next: {fit.next_drill}"],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs)


def record_words(posterior: Posterior) -> str:
    """Such as `58 of 100 open 20s from the middle; 12 of 30 stops on the line`."""
    if skill := posterior.skill:
        return (
            f"{skill.twenties:,} 20s in {skill.rounds:,} rounds of singles, against opponents who seem to make "
            f"{percent(skill.opponents_rate)} of open 20s"
        )
    return "; ".join(f"{part.total.made:,} of {part.total.attempts:,} {part.kind}" for part in posterior.evidence)


def rate_in(fit: "Fit", parameter: str = RATE) -> Estimate:
    row = fit.table.loc[parameter].to_dict()
    return Estimate(row["estimate"], row["low"], row["high"], int(row["n"]))


def rate_line(fit: "Fit") -> str:
    posterior, rate = fit._posterior, rate_in(fit)
    where = f" from the {posterior.batches.lane}" * (posterior.batches.lanes != ["middle"] and not posterior.skill)
    words = estimate_words(rate, of="rounds" if posterior.skill else "shots")
    how = "Open 20s" if rate.n and not posterior.skill else "Open 20s, inferred through the model,"
    when = " in matches" * (posterior.context == MATCH)
    return f"{how}{where}{when}: {words}. The nearest level is {level_near(rate.rate)}."


def lane_lines(fit: "Fit") -> list[str]:
    posterior = fit._posterior
    lanes = sorted(posterior.batches.lanes, key=lambda lane: -posterior.rates(lane).mean())
    if len(lanes) < 2:
        return []
    rates = ", ".join(f"{lane} {rate_words(rate_in(fit, f'{RATE}_{lane}'))}" for lane in lanes)
    beaten = [lane for lane in lanes[1:] if sure_sign(posterior.rates(lanes[0]) - posterior.rates(lane))]
    verdict = f"The {lanes[0]} suits you better than the {' or the '.join(beaten)}." if beaten else "Too close to call."
    return [f"By lane{', in drills' * (len(posterior.batches.contexts) > 1)}: {rates}. {verdict}"]


def context_lines(fit: "Fit") -> list[str]:
    posterior = fit._posterior
    if len(posterior.batches.contexts) < 2:
        return []
    drills, matches = (rate_words(rate_in(fit, f"{RATE}_{context}")) for context in (DRILL, MATCH))
    verdicts = {1: "You make fewer in matches.", -1: "You make more in matches.", 0: "Too close to call."}
    sign = sure_sign(posterior.rates(context=DRILL) - posterior.rates(context=MATCH))
    return [f"In drills {drills}, and in matches {matches}. {verdicts[sign]}"]


def spread_lines(fit: "Fit") -> list[str]:
    if not fit._posterior.is_decided("aim_sd"):
        return []
    aim = [at_the_hole(degrees, fit._posterior.board) for degrees in rate_in(fit, "aim_sd")[:3]]
    weight = [100 * share for share in rate_in(fit, "speed_sd")[:3]]
    return [
        f"Two shots in three pass within {_size(aim, ' mm')} of your usual line at the hole, "
        f"and are within {_size(weight, '%')} of your usual weight."
    ]


def _size(sizes: list[float], unit: str) -> str:
    return f"{sizes[0]:.0f}{unit} ({math.floor(sizes[1])} to {math.ceil(sizes[2])})"


def lean_lines(leans: list[findings.Lean], board: Board) -> list[str]:
    return [f"You miss {lean.way}: on average you shoot {lean.amount(board)}." for lean in leans]


def miss_words(posterior: Posterior) -> str:
    """Such as `5 short, 20 long`; empty if no open 20's miss was tallied."""
    misses = added(posterior.batches.of(OPEN_TWENTY)).misses
    names = {"peg": "off a peg", "lip_out": "lipped out"}
    return (
        ", ".join(f"{count:,} {names.get(way, way)}" for way, count in misses.items()) if any(misses.values()) else ""
    )


def decided_words(fit: "Fit") -> str:
    names = {RATE: "the open-20 rate"} | _PARAMETERS
    assumed = [words for name, words in names.items() if fit.table["decided_by"][name] == PRIOR]
    is_called = any(part.tallies for part in fit._posterior.evidence if part.kind.drill == OPEN_TWENTY)
    decided = [words for words in names.values() if words not in assumed]
    return (
        f"The records decide: {', '.join(decided) or 'nothing yet'}. "
        f"Mostly assumed, from a typical player: {', '.join(assumed) or 'nothing'}.{_CALLING * is_called}"
    )


def check_lines(fit: "Fit") -> list[str]:
    if skill := fit._posterior.skill:
        return [
            f"Check: the fitted players would make {skill.expected:,.0f} 20s in those rounds, "
            f"against {skill.twenties:,}."
        ]
    odd: list[Any] = list(fit.checks[~fit.checks["agrees"]].itertuples())
    lines = [
        f"Check: {sentence(row.shots)} do not fit the rest: {row.seen:,} of {row.n:,} {row.result}, where the model "
        f"expects {row.low:,} to {row.high:,}. Look over those rows, and trust the fit less."
        for row in odd
    ]
    if is_streaky(fit._posterior):
        lines.append(
            "Check: your batches differ by more than luck. The fit is their average, and less sure than it says."
        )
    return lines or ["Check: the fitted player reproduces every count on the sheet, within luck."]
