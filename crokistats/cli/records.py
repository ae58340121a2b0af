"""crokistats records"""

from pathlib import Path
from typing import Annotated

import typer

import crokistats as cs
from crokistats.cli import options, outputs
from crokistats.errors import one_of


def records(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Tournament scorecards, Crokinole Match Notation or a Crokinole-Stats-MUI export.",
            readable=False,
        ),
    ],
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="A player, or a team as A/B. Without it, all are listed."),
    ] = None,
    cmn_hammer: Annotated[
        str,
        typer.Option(
            metavar="first|last",
            help="Which shot the side under 'hammer' had, in Crokinole Match Notation. Its specification says first.",
        ),
    ] = "first",
    out: options.TableOut = None,
    as_json: options.Json = False,
) -> None:
    """Show a player's points and 20s in real games, with and without the hammer."""
    from crokistats.records.matches.cmn import HAMMER_MEANINGS

    outputs.check_out(out, (outputs.TABLE,), keep=[file])
    record = cs.match_record(file, name, cmn_hammer=one_of("--cmn-hammer", cmn_hammer, HAMMER_MEANINGS))
    outputs.write_out(out, record.table)
    data = {"name": record.name, "table": outputs.records(record.table), "notes": record.notes}
    outputs.report(as_json, data, [str(record)], out)
