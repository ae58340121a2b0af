"""What has changed since an earlier profile."""

import dataclasses
import math
from collections.abc import Callable

import pandas as pd

from crokistats.coaching.blocks import Block, Paragraph, Section, Table
from crokistats.coaching.brief import Brief
from crokistats.coaching.pupil import Pupil
from crokistats.fitting.player.fit import Fit
from crokistats.fitting.player.posterior import Posterior
from crokistats.players.profile import RATE, Fitted, Profile
from crokistats.words.players import at_the_hole

_TITLE = "Since last time"


def since_section(brief: Brief) -> Section | None:
    earlier, board = brief.terms.since, brief.terms.board
    if earlier is None:
        return None
    now, basis = _later_part(brief.pupil, earlier)
    if now is None:
        return Section(_TITLE, [Paragraph(basis)])
    then, is_alike = Pupil("", earlier.on(board).player, None, board, earlier), earlier.is_for(board)
    if not is_alike:
        basis += " The earlier profile was not fitted on this board, so only the open-20 rate is compared."
    measures: list[tuple[str, str, Callable[[float], float], int]] = [  # and the sign of a change for the better
        (RATE, "Open 20s in 100", lambda rate: 100 * rate, 1),
        ("aim_sd", "Aim strays, in mm", lambda degrees: at_the_hole(degrees, board), -1),
        ("speed_sd", "Weight varies, in %", lambda share: 100 * share, -1),
    ]
    rows = [
        [label, *_compared(_scaled(then.measured(name), scale), _scaled(now.measured(name), scale), better)]
        for name, label, scale, better in measures
        if name == RATE or (is_alike and then.knows(name) and now.knows(name))
    ]
    blocks: list[Block] = [Paragraph(basis), Table("Then and now", ["", "Then", "Now", "Change", "Verdict"], rows)]
    if earlier.name and brief.pupil.name and earlier.name.casefold() != brief.pupil.name.casefold():
        blocks.insert(0, Paragraph(f"The earlier profile has another name: {earlier.name}."))
    return Section(_TITLE, [*blocks, Paragraph("In brackets: 95% intervals. n counts the record behind each.", True)])


def _later_part(pupil: Pupil, earlier: Profile) -> tuple[Pupil | None, str]:
    """The player by their shots since that profile, so that no shot is compared with itself; and a word on it."""
    posterior = pupil.fit._posterior if pupil.fit else None
    dates = [batch.date for batches in posterior.batches.by_kind.values() for batch in batches] if posterior else []
    if not (pupil.fit and posterior and earlier.last_date and any(dates)):
        return pupil, "Dates are missing. If the earlier shots are counted now too, a change looks smaller than it is."
    last, day = pd.Timestamp(earlier.last_date), f"{earlier.last_date.day} {earlier.last_date:%B %Y}"
    by_kind = {
        kind: later
        for kind, batches in posterior.batches.by_kind.items()
        if (later := [batch for batch in batches if batch.date is not None and batch.date.normalize() > last])
    }
    if not by_kind:
        return None, f"No shots are dated after {day}, where the earlier profile ends. So there is nothing to compare."
    batches, fit = dataclasses.replace(posterior.batches, by_kind=by_kind), pupil.fit
    fit = Fit(fit.name, Posterior.of(batches, None, posterior.context, pupil.board, fit._seed), fit._source, fit._seed)
    return Pupil(pupil.name, fit.player, fit, pupil.board), f"“Now” counts only the shots dated after {day}."


def _scaled(found: Fitted, scale: Callable[[float], float]) -> Fitted:
    return Fitted(scale(found.estimate), scale(found.low), scale(found.high), found.n)


def _compared(then: Fitted, now: Fitted, better: int) -> list[str]:
    """The interval of a difference, from those of its two ends (Zou and Donner, 2008)."""
    change = now.estimate - then.estimate
    low = change - math.hypot(now.estimate - now.low, then.high - then.estimate)
    high = change + math.hypot(now.high - now.estimate, then.estimate - then.low)
    verdict = "too close to call" if low <= 0 <= high else "better" if change * better > 0 else "worse"
    return [_words(then), _words(now), f"{change:+z.1f} ({low:+z.1f} to {high:+z.1f})", verdict]


def _words(found: Fitted) -> str:
    if found.low == found.high:
        return f"{found.estimate:.1f}, as given"
    return f"{found.estimate:.1f} ({found.low:.1f} to {found.high:.1f}), n = {found.n:,}"
