"""The open 20: the rate, the misses, aim against weight, the lanes and the trend. Each only if it is known."""

from collections.abc import Iterator

from crokistats.analysis.intervals import Estimate
from crokistats.analysis.phrases import estimate_words, percent
from crokistats.coaching.blocks import Block, Card, Paragraph, Section
from crokistats.coaching.brief import Brief
from crokistats.coaching.pupil import Pupil
from crokistats.fitting import fit_words
from crokistats.fitting.trend import trend_of
from crokistats.players.words import level_near
from crokistats.plots import cards

_DOTS = 200


def section(brief: Brief) -> Section:
    pupil = brief.pupil
    known = [*_level(pupil), *_balance(pupil), *_trend(pupil)]
    return Section("Your open 20", [*known, *(Paragraph(line, small=True) for line in _unknown(pupil))])


def _level(pupil: Pupil) -> Iterator[Block]:
    rate, fit = Estimate(*pupil.open_twenty), pupil.fit
    words = percent(rate.rate) if rate.low == rate.high else estimate_words(rate, of=pupil.counted)
    lines = [f"Open 20s: {words}. The nearest level is {level_near(rate.rate)}."]
    if fit:
        misses = fit_words.miss_words(fit._posterior)
        lines = [fit_words.rate_line(fit), *[f"The misses that you tallied: {misses}."] * bool(misses)]
        lines += [*fit_words.lane_lines(fit), *fit_words.context_lines(fit)]
    lines += fit_words.lean_lines(pupil.leans, pupil.board)
    alt = f"Your open-20 rate, {percent(rate.rate)}, marked among the five levels from novice to champion."
    yield Card("Among the levels", cards.levels(rate), alt, lines)


def _balance(pupil: Pupil) -> Iterator[Block]:
    if pupil.knows("aim_sd"):
        lines = [fit_words.BALANCES[pupil.weaker_half], *(fit_words.spread_lines(pupil.fit) if pupil.fit else [])]
        picture = cards.balance(pupil.player, pupil.fit.draws(_DOTS) if pupil.fit else [], pupil.board)
        alt = f"How far your aim strays and your weight varies, beside typical players. {lines[0]}"
        yield Card("Aim against weight", picture, alt, lines)


def _trend(pupil: Pupil) -> Iterator[Block]:
    if pupil.fit and len((trend := trend_of(pupil.fit._posterior.batches)).table) > 1:
        alt = f"Your open-20 rate on each of {len(trend.table)} dates. The verdict: {trend.verdict}."
        yield Card("Over time", cards.trend(trend), alt, [str(trend)])


def _unknown(pupil: Pupil) -> Iterator[str]:
    batches = pupil.fit._posterior.batches if pupil.fit else None
    if not pupil.knows("aim_sd"):
        yield (
            "Nothing here tells your aim from your weight, so a typical mix of the two is assumed. "
            "To find out, tally each miss as short, long, left or right."
        )
    if not batches or len(batches.lanes) < 2:
        yield "To see which lane suits you, record open 20s from the left, the middle and the right."
    if not batches or len(trend_of(batches).table) < 2:
        yield "To see a trend, write the date beside each batch."
