"""crokistats advise"""

from typing import Annotated

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.game.round_state import as_situation


def advise(
    position_text: options.PositionText = "open",
    twenties: Annotated[str, typer.Option(metavar="YOURS-THEIRS", help="The 20s so far, as in 1-2.")] = "0-0",
    discs_left: Annotated[
        str | None,
        typer.Option(
            metavar="YOURS-THEIRS",
            help="With the one in your hand: 4-3 if you have the hammer, and 4-4 if not.  [default: the most possible]",
        ),
    ] = None,
    player: options.PlayerText = None,
    name: options.Name = None,
    opponent: options.OpponentText = None,
    opponent_name: options.OpponentName = None,
    out: options.Out = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Say which plan most often wins this round, for you against this opponent."""
    setting = inputs.read_setting(board, rules, doubles, seed)
    position = cs.Position.parse(position_text, setting["board"])
    left = None if discs_left is None else inputs.read_pair("--discs-left", discs_left)
    situation = as_situation(position, inputs.read_pair("--twenties", twenties), left, setting["rules"])
    who, rival = inputs.read_who(player, name), inputs.read_who(opponent, opponent_name, "--opponent")
    outputs.check_out(out, keep=[player, opponent])

    advice = cs.advise(position, who.player(setting["board"]), rival.player(setting["board"]), *situation, **setting)
    title = outputs.heading(position, f"{who.words} against {rival.words}", setting)
    outputs.write_out(out, advice.table, advice.plot, title)
    data = {
        "position": str(position),
        **situation._asdict(),
        "table": outputs.records(advice.table),
        "places": outputs.records(advice.places),
    }
    outputs.report(as_json, data, [f"{title}.", str(advice)], out)
