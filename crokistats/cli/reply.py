"""crokistats reply"""

from typing import Annotated

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.game.position import opponents_view


def reply(
    position_text: options.PositionText = "open",
    opponent: options.OpponentText = None,
    name: Annotated[
        str | None,
        typer.Option("--opponent-name", "--name", metavar="NAME", help="Whose rows to take from the sheet."),
    ] = None,
    out: options.TableOut = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Say what the next shooter can do against a position. In doubles, both opponents."""
    import pandas as pd

    setting = inputs.read_setting(board, rules, doubles, seed)
    position = cs.Position.parse(position_text, setting["board"])
    who = inputs.read_who(opponent, name, "--opponent")
    outputs.check_out(out, (outputs.TABLE,), keep=[opponent])

    rival = who.player(setting["board"])
    replies = {seat: cs.reply(position, rival, seat=seat, **setting) for seat in setting["rules"].opposing_seats}
    lines = [f"{outputs.heading(position, who.words, setting, 'against')}."]
    for seat, found in replies.items():
        lines.append(f"\nFrom {seat}. Each shot is told as they see it, so “their disc” is yours:")
        for chance, line in zip(found.table.dropna().index, str(found).splitlines(), strict=True):
            words = outputs.shot_in(found.table, chance).describe(
                opponents_view(position, seat), board=setting["board"]
            )
            lines += [f"  {line}", f"    {words}"]
    table = pd.concat({seat: found.table for seat, found in replies.items()}, names=["seat"]).reset_index()
    outputs.write_out(out, table)
    outputs.report(as_json, {"position": str(position), "table": outputs.records(table)}, lines, out)
