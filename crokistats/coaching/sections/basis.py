"""What the report rests on."""

from collections.abc import Iterator

import crokistats
from crokistats.coaching.blocks import Paragraph, Section
from crokistats.coaching.brief import Brief
from crokistats.coaching.pupil import Pupil
from crokistats.game.rules import Rules
from crokistats.strategy.styles import STYLES
from crokistats.text import as_name
from crokistats.words import fits
from crokistats.words.shots import board_source_words


def basis_section(brief: Brief) -> Section:
    """Return the section "What this rests on": the data and the assumptions."""
    made = f"Made by crokistats {crokistats.__version__} with seed {brief.setting.seed}."
    made += " The same seed gives the same numbers."
    lines = [*_data(brief.pupil), *_assumed(brief)]
    return Section("What this rests on", [*map(Paragraph, lines), Paragraph(made, small=True)])


def _data(pupil: Pupil) -> Iterator[str]:
    """Yield the paragraphs on where the player comes from: a record and its checks, a profile, or as given."""
    if fit := pupil.fit:
        yield f"The record, from {as_name(fit.question.source)}: {fits.record_words(fit.posterior)}."
        yield " ".join([fits.decided_words(fit), *fits.check_lines(fit), *fit.left_out])
        yield from pupil.notes[: len(pupil.notes) - len(fit.left_out)]
        yield f"To learn the most next: {fit.next_drill}"
    else:
        yield "No record of shots was read. " + (
            "The player comes from a saved profile, with the intervals that it stores."
            if pupil.is_in_doubt
            else "The player is taken as given, so no gain allows for doubt about them."
        )
        yield from pupil.notes


def _assumed(brief: Brief) -> Iterator[str]:
    """Yield a paragraph on what is assumed of the board, and one on what is assumed of the play."""
    board, rules = brief.setting.board, brief.setting.rules
    yield (
        f"The board: friction {board.friction:.3f}, disc bounce {board.disc_restitution:.2f} and peg bounce "
        f"{board.peg_restitution:.2f}. {board_source_words(board)} Discs do not spin or jump."
    )
    mine, best = STYLES[brief.terms.habit], STYLES["best"]
    sides = f"each side {best}" if mine == best else f"your side {mine}, that theirs {best}"
    doubt = " and for doubt about your record" * brief.pupil.is_in_doubt
    partner = " Your partner plays as you do now, and each gain is from your own shots alone." * rules.doubles
    yield (
        f"The play: {_rules_words(rules)}. It is assumed that {sides}, "
        f"and that an error grows on hard shots as the model says.{partner} A gain's interval allows for "
        f"sampling{doubt}, and other intervals for sampling only."
    )


def _rules_words(rules: Rules) -> str:
    """Return the rules in words, such as `singles, under tournament rules`."""
    known = "tournament", "classic", f"race-to-{rules.game_points or 1}"
    names = (name for name in known if Rules.named(name, doubles=rules.doubles) == rules)
    return f"{'doubles' if rules.doubles else 'singles'}, under {next(names, 'your own')} rules"
