"""crokistats compare"""

from typing import TYPE_CHECKING, Annotated

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.errors import InputError, quoted
from crokistats.game.sight import LANES
from crokistats.text import sentence

if TYPE_CHECKING:
    import pandas as pd

    from crokistats.analysis.objectives import Goal


def compare(
    position_text: options.PositionText = "open",
    goal: options.GoalText = None,
    places: options.Places = None,
    shots: Annotated[
        list[str] | None,
        typer.Option("--shot", metavar="P,A,S", help="A whole shot: place, aim and speed. Repeat it for more."),
    ] = None,
    players: options.PlayerTexts = None,
    names: options.Names = None,
    doubt: options.Doubt = False,
    out: options.Out = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Set places, whole shots or players side by side, and say which is really better.

    With no --from or --shot, it compares the left, middle and right lanes.
    """
    from crokistats.analysis.objectives import as_goal

    setting = inputs.read_setting(board, rules, doubles, seed)
    position = cs.Position.parse(position_text, setting["board"])
    wanted = as_goal(goal or inputs.default_goal(position))
    starts = [inputs.read_place(place, setting["rules"]) for place in places or ()]
    whole = [_read_shot(shot, setting["rules"]) for shot in shots or ()]
    whos = _read_players(players or [], names or [])
    if whole and len(whos) > 1:
        raise InputError("Players are compared on their own best shots. Leave out --shot, or give one --player.")
    if doubt and len(whos) > 1:
        raise InputError("--doubt compares one player's options. Give one player, or leave it out.")
    outputs.check_out(out, keep=players or ())

    who = next(iter(whos.values()))
    choices: list[float | cs.Shot] = [*starts, *whole] if starts or whole else [*LANES.values()]
    if len(whos) > 1:
        hands = {name: each.player(setting["board"]) for name, each in whos.items()}
        table = cs.compare_players(position, hands, wanted.text, starts or None, **setting)
    elif doubt:
        table = who.fit(setting["board"]).compare(position, wanted.text, choices, rules=setting["rules"])
    else:
        table = cs.compare(position, who.player(setting["board"]), wanted.text, choices, **setting)
    whom = f"{len(whos)} players" if len(whos) > 1 else who.words
    title = outputs.heading(position, whom + ", allowing for doubt about the player" * doubt, setting)
    outputs.write_out(out, table, lambda: cs.plot_comparison(table), title)
    lines = [f"{title}. {sentence(wanted.words)}:", *_lines(table, wanted, position, setting["board"])]
    outputs.report(
        as_json, {"position": str(position), "goal": wanted.text, "table": outputs.records(table)}, lines, out
    )


def _read_shot(text: str, rules: "cs.Rules") -> "cs.Shot":
    parts = text.split(",")
    if len(parts) != 3:
        raise InputError(f"--shot is {quoted(text)}. Give place, aim and speed, as in 0,4.5,1.2.")
    return inputs.read_shot(parts[0], parts[1], parts[2], rules)


def _read_players(players: list[str], names: list[str]) -> dict[str, inputs.Who]:
    """Each name is taken from each sheet; a level or a rate beside the sheet stands for itself."""
    whos = []
    any_sheet = any(map(inputs.is_sheet, players))
    for text in players or [None]:  # type: ignore[list-item]
        takes_names = names and (not any_sheet or inputs.is_sheet(text))
        whos += [inputs.read_who(text, name) for name in names] if takes_names else [inputs.read_who(text)]
    labels = [who.name for who in whos]
    return {who.name + f" ({index + 1})" * (labels.count(who.name) > 1): who for index, who in enumerate(whos)}


def _lines(table: "pd.DataFrame", goal: "Goal", position: "cs.Position", board: "cs.Board") -> list[str]:
    from crokistats.analysis.statistics.intervals import estimate_in
    from crokistats.analysis.statistics.paired import BEST, BLOCKED
    from crokistats.words.numbers import difference_words, estimate_words

    lines = []
    for label, row in table.iterrows():
        option = label if table.index.name == "player" else f"From place {row['place']:g}"
        if row["verdict"] == BLOCKED:
            lines.append(f"\n{option}: a disc blocks the line there.")
            continue
        lines.append(f"\n{option}: {row['verdict']}. {sentence(estimate_words(estimate_in(table, label), goal))}.")
        if row["verdict"] != BEST:
            gap = difference_words(row["difference"], row["difference_low"], row["difference_high"], goal)
            lines.append(f"  Against the best: {gap} {'points' if goal.is_points else 'percentage points'}.")
        lines.append(f"  {outputs.shot_in(table, label).describe(position, board=board)}")
    return lines
