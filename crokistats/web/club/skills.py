"""How well a member plays. It is worked out from their guess, film and tallies when it is needed.

No stored fit is read back, so none can lag behind a tap or an undo.
"""

import functools
from dataclasses import dataclass, replace
from typing import Any, Self

from crokistats.api.players import PlayerSource, as_player
from crokistats.coaching.exercises import EXERCISES, lately, sets_of
from crokistats.coaching.pupil import PageRecord, Pupil, pupil_of_fit, pupil_of_source
from crokistats.fitting.player.batches import Batches, added
from crokistats.fitting.player.fit import Fit, parameter_estimate, summary_of
from crokistats.fitting.player.posterior import Posterior
from crokistats.game.board import Board
from crokistats.game.setting import Setting
from crokistats.messages import Message
from crokistats.players.drill_rates import TAKEOUT_DRILL
from crokistats.players.player import Player
from crokistats.players.profile import load_profile, save_profile
from crokistats.players.rates import DEFAULT_LEVEL, LEVELS, Rate, Rates
from crokistats.records.practice.wording.labels import OPEN_TWENTY
from crokistats.text import counted
from crokistats.web.club.folder import Folder
from crokistats.web.club.homework import homework_rows
from crokistats.web.club.members import PERCENTAGE, Member, member_named, profile_path, save_member
from crokistats.web.club.tallies import SOURCE, Tallies, UnmarkedSet, tallies_of
from crokistats.words.numbers import estimate_words

# With fewer open 20s than this, a guess stands. Other drills say too little of the open-20 rate.
_ENOUGH_OPEN_TWENTIES = 25


@dataclass(frozen=True)
class Skill:
    """A member as they play now. Advice, pass marks, reviews and reports all come from one.

    Attributes:
        member: Their name, guess and film.
        pupil: The player on the club's board, with the evidence about them.
        page: Their tallies, and what their skill rests on in words.
        notes: What was left out of the club's sheets, or assumed in reading them.
    """

    member: Member
    pupil: Pupil
    page: PageRecord
    notes: tuple[Message | str, ...]


@dataclass(frozen=True)
class FilmedStroke:
    """A member's stroke as a film shows it, with all that their profile would keep."""

    name: str
    words: str
    player: Player
    board: Board
    summary: dict[str, Any]

    @classmethod
    def of(cls, found: Fit, name: str) -> Self:
        words = f"{estimate_words(parameter_estimate(found), of='open 20s')}, from film"
        summary = summary_of(found) | {"name": name}
        return cls(name, words, found.player, found.posterior.board, summary)

    def save(self, folder: Folder) -> None:
        """Make it the member's profile. Any earlier stroke from film is set aside."""
        member = member_named(folder, self.name)
        path = profile_path(folder, self.name)
        if member.film:
            folder.set_aside(path)
        entry = replace(member, film=self.words).entry
        save_profile(path, self.player, self.board, self.summary, member=entry)


def pupil_named(folder: Folder, text: str, before: UnmarkedSet | None = None) -> Pupil:
    """Return the pupil whom a page means by a member's name, or by a rate such as `55%`."""
    if PERCENTAGE.fullmatch(text):
        board = folder.board()
        return Pupil("", as_player(text, board), board)
    return skill_of(folder, text, before).pupil


def skill_of(folder: Folder, name: str, before: UnmarkedSet | None = None) -> Skill:
    """Return a member's skill: by their film, or else by enough tallies, or else by their guess."""
    member = member_named(folder, name)
    board = folder.board()
    tallies, unreadable = tallies_of(folder, member.name)
    if before:
        tallies = tallies.before(before, board)
    batches = tallies.batches(board)
    if member.film:
        source = PlayerSource(member.name, load_profile(profile_path(folder, name)))
        pupil = pupil_of_source(source, member.name, board)
        page = PageRecord(batches, member.film)
    elif open_twenties_needed(batches):
        pupil, page = _by_guess(member, batches, board)
    else:
        pupil, page = _by_tallies(member, tallies, board)
    homework, damaged = homework_rows(folder, member.name, board)
    if homework:
        page = page._replace(batches=replace(page.batches, homework=homework))
    notes: tuple[Message | str, ...] = (*unreadable, *damaged, *tallies.record.news)
    return Skill(member, replace(pupil, page=page), page, notes)


def open_twenties_needed(batches: Batches) -> int:
    """Return how many more open 20s a player must tally before their tallies are gone by."""
    return max(_ENOUGH_OPEN_TWENTIES - _open_twenties(batches), 0)


def _open_twenties(batches: Batches) -> int:
    return added(batches.of(OPEN_TWENTY)).attempts


def _by_guess(member: Member, batches: Batches, board: Board) -> tuple[Pupil, PageRecord]:
    """Return a typical player of the guessed rate, with any count in the takeout drill."""
    rate = member.rate or LEVELS[DEFAULT_LEVEL]
    origin = "by your own guess" if member.rate else "as for a guest"
    words = f"{rate:.0%} of open 20s, {origin}"
    takeouts = None
    made, tried = lately(sets_of(EXERCISES[TAKEOUT_DRILL], batches, board))
    if tried:
        takeouts = Rate(made / tried, tried)
        words += f", and {takeouts} in the takeout drill"
    source = PlayerSource(member.name, Rates(Rate(rate), takeouts))
    pupil = pupil_of_source(source, member.name, board)
    return pupil, PageRecord(batches, words, _needs_words(batches))


def _needs_words(batches: Batches) -> str:
    needed = open_twenties_needed(batches)
    result = "and your tallies will take the place of the guess"
    if tallied := _open_twenties(batches):
        return f"You have tallied {counted(tallied, 'open 20')}. Tally {needed} more, {result}."
    return f"Tally {needed} open 20s, {result}."


@functools.lru_cache(maxsize=32)
def _by_tallies(member: Member, tallies: Tallies, board: Board) -> tuple[Pupil, PageRecord]:
    """Return the player who is fitted to all their tallies."""
    batches = tallies.batches(board)
    posterior = Posterior.of(batches, None, batches.contexts[-1], Setting(board))
    found = Fit(SOURCE, member.name, posterior, tallies.record.news)
    pupil = pupil_of_fit(found, member.name, board)
    assert pupil.fit
    rate = parameter_estimate(pupil.fit)._replace(n=_open_twenties(pupil.fit.posterior.batches))
    words = f"{estimate_words(rate, of='open 20s')}, from your tallies"
    return pupil, PageRecord(batches, words)


def export_profile(folder: Folder, skill: Skill) -> None:
    """Bring a member's profile up to their skill, for the commands that take it as a player."""
    member = skill.member
    has_changed_meanwhile = member_named(folder, member.name) != member
    if member.film or has_changed_meanwhile:
        return
    path = profile_path(folder, member.name)
    pupil = skill.pupil
    if load_profile(path).player == pupil.player:
        return
    if pupil.fit:
        save_profile(path, pupil.player, pupil.board, summary_of(pupil.fit), member=member.entry)
    else:
        save_member(folder, member, pupil.player)
