"""What the report rests on: the data and the assumptions."""

import crokistats
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.blocks import Paragraph, Section
from crokistats.coaching.pupil import PageRecord, Pupil
from crokistats.fitting.player.fit import Fit, unused_shots
from crokistats.game.board import Board
from crokistats.game.rules import Rules
from crokistats.records.sheets.grids import FRAME
from crokistats.strategy.strategies import Strategy
from crokistats.strategy.styles import Style
from crokistats.text import as_name
from crokistats.words.fitting import fits
from crokistats.words.fitting.batches import batches_words
from crokistats.words.fitting.trends import day_words
from crokistats.words.game.shots import board_source_words
from crokistats.words.strategy.rounds import strategy_words


def basis_section(assessment: Assessment) -> Section:
    """Return the section "What this rests on"."""
    setting = assessment.setting
    texts = [
        *_data_paragraphs(assessment.pupil),
        _hand_words(assessment.pupil),
        _board_words(setting.board),
        _play_words(setting.rules, assessment.options.habit),
    ]
    colophon = (
        f"Made by crokistats {crokistats.__version__} with seed {setting.seed}. "
        "The same seed gives the same numbers."
    )
    return Section("What this rests on", [*map(Paragraph, texts), Paragraph(colophon, small=True)])


def _data_paragraphs(pupil: Pupil) -> list[str]:
    """Return the paragraphs on where the player comes from, and on any checks of their record."""
    if fit := pupil.fit_of_faults:
        return _fit_paragraphs(pupil, fit)
    if pupil.page:
        return _page_paragraphs(pupil, pupil.page)
    source = "No record of shots was read."
    if pupil.profile:
        source += " The player comes from a saved profile."
    return [source, *pupil.reading_notes]


def _fit_paragraphs(pupil: Pupil, fit: Fit) -> list[str]:
    source = fit.question.source
    heading = "The record" if source == FRAME else f"The record, from {as_name(source)}"
    if pupil.form and fit is not pupil.whole_fit:
        heading += f", since {day_words(pupil.form.start)}"
    record = fits.record_words(fit.posterior, pupil.shots_words)
    checks = fits.check_lines(fit, pupil.shots_words)
    # The page's drills are known exactly, so it has no need of the notes on how a name was taken.
    notes = map(str, unused_shots(fit)) if pupil.page else fit.left_out
    return [
        f"{heading}: {record}.",
        " ".join([fits.decided_words(fit), *checks, *notes]),
        *pupil.reading_notes,
        f"To learn the most next: {fit.next_drill}",
    ]


def _page_paragraphs(pupil: Pupil, page: PageRecord) -> list[str]:
    """Return the paragraphs for a player of the page who goes by a guess or a film."""
    paragraphs = [f"This report assumes {page.basis}."]
    if tallies := batches_words(page.batches, pupil.shots_words):
        paragraphs.append(f"Your pass marks also count your tallies: {tallies}.")
    if page.needs:
        paragraphs.append(page.needs)
    return paragraphs


def _hand_words(pupil: Pupil) -> str:
    """Return a paragraph on what is assumed of the hand, and on what the ranges allow for."""
    if not pupil.is_in_doubt:
        return "The hand: it is taken exactly as given, so no range allows for doubt about it."
    return (
        "The hand: whatever is not known of yours comes from a population of players "
        "that was fitted to real scorecards. "
        "Each range allows for the hands that you may have, and for sampling."
    )


def _board_words(board: Board) -> str:
    return (
        f"The board: friction {board.friction:.3f}, disc bounce {board.disc_restitution:.2f} "
        f"and peg bounce {board.peg_restitution:.2f}. "
        f"{board_source_words(board)} Discs do not spin or jump."
    )


def _play_words(rules: Rules, habit: Strategy) -> str:
    """Return a paragraph on the rules, and on how each side is assumed to choose its shots."""
    if habit is Style.BEST:
        styles = f"each side {strategy_words(habit)}"
    else:
        styles = f"your side {strategy_words(habit)}, that theirs {strategy_words(Style.BEST)}"
    game = "doubles" if rules.doubles else "singles"
    words = f"The play: {game}, under {_name_of(rules)} rules. It is assumed that {styles}."
    if rules.doubles:
        words += " Your partner plays as you do now, and each gain is from your own shots alone."
    return words


def _name_of(rules: Rules) -> str:
    """Return the name by which a user would ask for these rules, or else `your own`."""
    for name in ("tournament", "classic", f"race-to-{rules.game_points or 1}"):
        if Rules.named(name, doubles=rules.doubles) == rules:
            return name
    return "your own"
