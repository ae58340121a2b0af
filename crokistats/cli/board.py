"""crokistats board"""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

import crokistats as cs
from crokistats.cli import options, outputs
from crokistats.errors import InputError
from crokistats.game.board import as_board

_TEMPLATE_NAME = "board-measurements.csv"


def board(
    measurements: Annotated[
        Path | None,
        typer.Argument(
            metavar="[MEASUREMENTS]", help="A sheet of timed slides and distances (CSV, xlsx or ods).", readable=False
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Save the board (.json), for --board.", readable=False),
    ] = None,
    template: Annotated[
        bool, typer.Option("--template", help=f"Write a sheet to fill in, by default {_TEMPLATE_NAME}.")
    ] = False,
    base: Annotated[
        str,
        typer.Option(
            "--board", metavar="BOARD", help="A name or a saved board, for its sizes and what was not measured."
        ),
    ] = "tournament",
    as_json: options.Json = False,
) -> None:
    """Measure your own board's friction and bounce, with a stopwatch and a tape."""
    if template:
        if measurements and out:
            raise InputError("--template writes one sheet, but two files are named. Give one name.")
        from crokistats.records.templates import MEASUREMENTS_TEMPLATE

        outputs.write_template(
            measurements or out or Path(_TEMPLATE_NAME), MEASUREMENTS_TEMPLATE, "crokistats board", as_json
        )
        return
    if measurements is None:
        raise InputError("Give a sheet of measurements, or get one to fill in with 'crokistats board --template'.")
    outputs.check_out(out, (".json",), keep=[measurements])

    fitted = cs.fit_board(measurements, board=as_board(base))
    if out:
        fitted.board.save(out)
    advice = f"Use it in any command with --board {out}." if out else "Save it with --out board.json."
    data = {"board": dataclasses.asdict(fitted.board), "table": outputs.records(fitted.table), "notes": fitted.notes}
    outputs.report(as_json, data, [str(fitted), f"\n{advice}"], out)
