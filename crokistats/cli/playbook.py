"""The command that makes a playbook."""

from typing import Annotated

import typer

import crokistats as cs
from crokistats.cli import options
from crokistats.cli.outputs import TABLE, Output
from crokistats.cli.rounds import OpponentPartner, Partner, read_sides
from crokistats.errors import InputError, one_of
from crokistats.text import sentence

_SPOTS_HELP = "How many spots to try in each zone. All other work is in proportion.  [default: 50]"
_PAPER_HELP = "Of the page that --out writes: a4 or letter.  [default: a4]"
_PLAYBOOK_OUT = options.output_group(
    "The page (.html, .pdf), the map (.png, .svg) or the table (.csv).",
    ".html",
    ".pdf",
    ".png",
    ".svg",
    TABLE,
)


def playbook(
    setting: options.SettingOptions,
    me: options.PlayerOptions,
    them: options.OpponentOptions,
    output: Annotated[Output, _PLAYBOOK_OUT],
    spots: Annotated[
        int | None, typer.Option(metavar="N", min=2, max=2_000, help=_SPOTS_HELP)
    ] = None,
    partner: Partner = None,
    opponent_partner: OpponentPartner = None,
    paper: Annotated[str | None, typer.Option(metavar="SIZE", help=_PAPER_HELP)] = None,
) -> None:
    """Work out your rules of thumb against this opponent, and the best plan in every zone.

    It takes up to a minute. --out card.pdf writes them as one page to learn.
    """
    from crokistats.coaching.forms import PAPERS, SUFFIXES
    from crokistats.coaching.report import as_report_path
    from crokistats.strategy.playbook.findings import USUAL_SPOTS

    sides = read_sides(setting, me, them, partner, opponent_partner)
    size = one_of("paper", paper or "a4", PAPERS)
    page = as_report_path(output.path) if output.suffix in SUFFIXES else None
    if paper and not page:
        raise InputError("--paper is for a page. Add one, as in --out card.pdf, or leave it out.")
    book = cs.playbook(sides.mine, sides.theirs, n=spots or USUAL_SPOTS, **sides.setting.keywords)
    if page:
        book.save(page, paper=size)
    else:
        output.write(book.table, book.plot)
    output.show(book.to_dict(), [f"{sentence(sides.words)}.", str(book)])
