"""What the report rests on."""

from collections.abc import Iterator

import crokistats
from crokistats.analysis.sensitivity import other_boards
from crokistats.analysis.statistics.paired import WORSE
from crokistats.coaching.blocks import Paragraph, Section, Table
from crokistats.coaching.brief import Brief
from crokistats.coaching.pupil import Pupil
from crokistats.coaching.sections.shots import card_advice
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.strategy.advising.plans import is_same_plan
from crokistats.strategy.styles import STYLES
from crokistats.text import as_name
from crokistats.words import fits
from crokistats.words.shots import board_source_words

_OTHERS = ("slow board", "fast board")
_MOST_CHECKED = 6  # positions


def basis_section(brief: Brief) -> Section:
    """Return the section "What this rests on": the data, the assumptions, and whether plans hold on other boards."""
    terms, others = brief.terms, other_boards(brief.setting.board)
    rows = [
        [title, *(_on_another_board(brief, position, others[name]) for name in _OTHERS)]
        for title, position in terms.positions[:_MOST_CHECKED]
    ]
    header = ["", *(f"On a {name} (friction {others[name].friction:.3f})" for name in _OTHERS)]
    which = f"the first {_MOST_CHECKED} cards'" if terms.positions[_MOST_CHECKED:] else "each card's"
    made = f"Made by crokistats {crokistats.__version__} with seed {brief.setting.seed}."
    made += " The same seed gives the same numbers."
    lines = [*_data(brief.pupil), *_assumed(brief)]
    table = Table(f"Does {which} plan hold on another board?", header, rows, (20, 40, 40))
    return Section("What this rests on", [*map(Paragraph, lines), table, Paragraph(made, small=True)])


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


def _on_another_board(brief: Brief, position: Position, board: Board) -> str:
    """Return `It holds.` if a position's best plan is not clearly beaten on `board`, or else name the best there."""
    usual, there = card_advice(brief, position).table["plan"].iloc[0], brief.advice(position, board=board).table
    holds = any(is_same_plan(usual, plan) for plan in there["plan"][there["verdict"] != WORSE])
    return "It holds." if holds else f"It changes to “{there['plan'].iloc[0]}”."
