"""The part of a player's record that is later than an earlier profile.

Only that part may be compared with the profile. A shot that counted on both sides would make any
change look smaller than it is, so a record that cannot be divided by date is refused.
"""

import datetime as dt
from dataclasses import dataclass, replace
from typing import NamedTuple

from crokistats.coaching.pupil import Pupil
from crokistats.errors import InputError
from crokistats.fitting.player.batches import Batch, BatchKind
from crokistats.fitting.player.fit import Fit
from crokistats.fitting.player.posterior import Posterior
from crokistats.fitting.player.sources import PlayerRecords
from crokistats.messages import Message, Terms
from crokistats.players.profile import Context, Profile


@dataclass(frozen=True)
class CannotTellLater(Message):
    """The shots that are later than a profile cannot be told, for a `cause` with a `remedy`."""

    cause: str
    remedy: str

    def words(self, terms: Terms) -> str:
        since = terms.argument("since")
        return f"{since} cannot tell which shots are new, because {self.cause}. {self.remedy}"


_PROFILE_UNDATED = CannotTellLater(
    "the earlier profile has no date", "Give each row of its record a date, and fit it again."
)
_RECORD_UNDATED = CannotTellLater(
    "the player's record has no dates", "Give a practice sheet or a match file with dates."
)
_TWO_PROFILES = CannotTellLater(
    "a profile does not say when its shots began", "Give the player's record in its place."
)
_ONLY_A_FIT = CannotTellLater(
    "a fit to matches does not keep their dates", "Give the match file in its place."
)


class Later(NamedTuple):
    """A pupil as they have played since a profile.

    Attributes:
        pupil: They themselves, or None if they have no such shots.
        context: That of the shots which count. It is None if they are taken as given.
        after: The profile's last date, if only later shots count.
    """

    pupil: Pupil | None
    context: Context | None
    after: dt.date | None


def later_than(earlier: Profile, pupil: Pupil) -> Later:
    """Return a pupil fitted again, to their later shots in the earlier profile's own context.

    It raises InputError if the two sides might share shots.
    """
    is_from_shots = earlier.rate is not None
    if is_from_shots and pupil.profile and pupil.profile.rate is not None:
        raise InputError(_TWO_PROFILES)
    if not (is_from_shots and pupil.whole_fit):
        return Later(pupil, None, None)
    if earlier.last_date is None:
        raise InputError(_PROFILE_UNDATED)
    fit = pupil.whole_fit
    context = earlier.context or fit.posterior.context
    if fit.posterior.skill:
        posterior = _of_later_games(fit, pupil.matches, context, earlier.last_date)
    else:
        posterior = _of_later_shots(fit.posterior, earlier.lane, context, earlier.last_date)
    if posterior is None:
        return Later(None, context, earlier.last_date)
    later = Fit(fit.question.source, fit.name, posterior)
    return Later(Pupil(pupil.name, later.player, pupil.board, later), context, earlier.last_date)


def _of_later_shots(
    whole: Posterior, lane: str | None, context: Context, day: dt.date
) -> Posterior | None:
    dated = [
        (kind, batch, batch.date.date())
        for kind, batches in whole.batches.by_kind.items()
        for batch in batches
        if batch.date
    ]
    if not dated:
        raise InputError(_RECORD_UNDATED)
    by_kind: dict[BatchKind, list[Batch]] = {}
    for kind, batch, date in dated:
        if kind.context == context and date > day:
            by_kind.setdefault(kind, []).append(batch)
    if not by_kind:
        return None
    batches = replace(whole.batches, by_kind=by_kind, lane=lane or whole.batches.lane)
    return Posterior.of(batches, None, context, whole.setting)


def _of_later_games(
    fit: Fit, record: PlayerRecords | None, context: Context, day: dt.date
) -> Posterior | None:
    whole = fit.posterior
    if record is None:
        raise InputError(_ONLY_A_FIT)
    if whole.skill is None or whole.skill.last_date is None:
        raise InputError(_RECORD_UNDATED)
    if context != Context.MATCH or whole.skill.last_date <= day:
        return None
    from crokistats.fitting.ratings.from_results import skill_in  # It is slow to import.

    next_day = str(day + dt.timedelta(days=1))
    games = record.rows[record.rows["date"] >= next_day]
    rounds = None if record.rounds is None else record.rounds[record.rounds["date"] >= next_day]
    return Posterior.of(whole.batches, skill_in(games, rounds, fit.name), context, whole.setting)
