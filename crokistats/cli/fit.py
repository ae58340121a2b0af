"""crokistats fit"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.errors import InputError

_TEMPLATE = Path("practice.csv")
_PROFILE = ".json"


def fit(
    sheet: Annotated[
        Path | None, typer.Argument(metavar="SHEET", help="A practice sheet or a match file.", readable=False)
    ] = None,
    name: options.Name = None,
    context: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="drill or match.  [default: match, if the sheet has such rows]"),
    ] = None,
    template: Annotated[
        bool, typer.Option("--template", help="Write a sheet to fill in: to SHEET, --out or practice.csv.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A profile (.json), a picture (.png, .svg, .pdf) or a table (.csv).", readable=False
        ),
    ] = None,
    rules: options.RulesName = "tournament",
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Work out how you shoot from your records, whether you are improving, and what to record next."""
    from crokistats.fitting.player.sources import as_record
    from crokistats.records.templates import template_text

    if template:
        outputs.write_template(out or sheet or _TEMPLATE, template_text(), "crokistats fit", as_json)
        return
    if sheet is None:
        raise InputError(
            "Give a practice sheet or a match file. 'crokistats fit --template' writes a sheet to fill in."
        )
    setting = inputs.read_setting(board, rules, False, seed)
    outputs.check_out(out, (_PROFILE, *outputs.PICTURES, outputs.TABLE), keep=[sheet, board])

    record = as_record(sheet)  # before the slow imports, so that a bad sheet is refused at once
    from crokistats.fitting.player.trend import trend_of

    found = cs.fit(record, name, context=context, **setting)
    lines, trend = [str(found)], trend_of(found._posterior.batches)
    data: dict[str, Any] = {
        "name": found.name, "player": asdict(found.player), "table": outputs.records(found.table),
        "checks": outputs.records(found.checks), "left_out": found.left_out, "next_drill": found.next_drill,
        "words": str(found), "trend": None,
    }  # fmt: skip
    if len(trend.table):
        lines.append(f"\n{trend}")
        data["trend"] = {"verdict": trend.verdict, "change": trend.change._asdict(), "words": str(trend)}
    if out and out.suffix.lower() == _PROFILE:
        found.save(out)
    else:
        outputs.write_out(out, found.table, found.plot, found.name)
    outputs.report(as_json, data, lines, out)
