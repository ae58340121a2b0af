"""crokistats map"""

from pathlib import Path
from typing import Annotated

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.errors import InputError

_DEFAULT_OUT = Path("map.png")


def board_map(
    goal: options.GoalText = None,
    hides: Annotated[
        bool, typer.Option("--hides", help="Map how hard your disc is to remove, against --opponent.")
    ] = False,
    player: options.PlayerText = None,
    name: options.Name = None,
    opponent: options.OpponentText = None,
    opponent_name: options.OpponentName = None,
    spacing: Annotated[
        float, typer.Option(metavar="MM", help="Between the points. Twice as much is four times as quick.")
    ] = 16,
    out: options.Out = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Map the whole board: your best rate wherever their disc is, or where to hide.

    The goal is twenty unless given. With neither --out nor --json, the picture goes to map.png.
    """
    from crokistats.analysis.objectives import as_goal

    if hides and (goal or player or name):
        raise InputError("--hides maps the opponent's takeouts. Give --opponent, and no --goal, --player or --name.")
    if not hides and (opponent or opponent_name):
        raise InputError("--opponent goes with --hides. Add that, or give --player instead.")
    setting = inputs.read_setting(board, rules, doubles, seed)
    wanted = as_goal("takeout" if hides else goal or "twenty")
    who = inputs.read_who(opponent, opponent_name, "--opponent") if hides else inputs.read_who(player, name)
    out = out or (None if as_json else _DEFAULT_OUT)
    outputs.check_out(out, keep=[player, opponent])

    shooter = who.player(setting["board"])
    if hides:
        found = cs.hide_map(shooter, spacing=spacing, **setting)
    else:
        found = cs.board_map(shooter, wanted.text, spacing=spacing, **setting)
    title = f"{'Against' if hides else 'For'} {who.words}"
    outputs.write_out(out, found.table, found.plot, title)
    outputs.report(
        as_json, {"goal": wanted.text, "table": outputs.records(found.table)}, [f"{title}.", str(found)], out
    )
