"""crokistats heatmap"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from crokistats.analysis.sweep import Sweep

_DEFAULT_OUT = Path("heatmap.png")


def heatmap(
    position_text: options.PositionText = "open",
    goals: Annotated[
        list[str] | None,
        typer.Option("--goal", metavar="GOAL", help=f"{options.GOAL} Repeat it for more maps."),
    ] = None,
    player: options.PlayerText = None,
    name: options.Name = None,
    doubt: options.Doubt = False,
    out: options.Out = None,
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Draw where to shoot from, and how often it will work.

    With no --goal: 20s, takeouts and hides side by side, as far as the position allows them.
    With neither --out nor --json, the picture goes to heatmap.png.
    """
    import pandas as pd

    from crokistats.analysis.objectives import as_goal
    from crokistats.analysis.sweep import sweeps

    setting = inputs.read_setting(board, rules, doubles, seed)
    position = cs.Position.parse(position_text, setting["board"])
    usual = ["twenty", "takeout", "hide"] if position.theirs else ["twenty", "hide"]
    chosen = [as_goal(goal).text for goal in goals or usual]
    who = inputs.read_who(player, name)
    out = out or (None if as_json else _DEFAULT_OUT)
    outputs.check_out(out, keep=[player])

    fitted, me = who.fit(setting["board"]) if doubt else None, who.player(setting["board"])
    maps = dict(zip(chosen, sweeps(position, me, chosen, **setting), strict=True))

    def plot() -> "Axes":
        from crokistats.plots.heatmap import plot_sweeps

        return plot_sweeps(list(maps.values()))

    title = outputs.heading(position, who.words, setting)
    table = pd.concat({goal: found.table for goal, found in maps.items()}, names=["goal", None]).droplevel(1)
    outputs.write_out(out, table, plot, title)
    data: dict[str, Any] = {
        "position": str(position),
        "player": asdict(me),
        "maps": [_data(*item) for item in maps.items()],
    }
    lines = [f"{title}.", *(f"\n{found}" for found in maps.values())]
    if fitted:
        from crokistats.cli.doubt import doubted

        best = [(found._goal, found.best) for found in maps.values() if found._found]
        more, data["doubt"] = doubted(fitted, position, best, setting)
        lines += more
    outputs.report(as_json, data, lines, out)


def _data(goal: str, found: "Sweep") -> dict[str, Any]:
    best = asdict(found.best) | found.best_rate._asdict() if found._found else None
    return {"goal": goal, "best": best, "words": str(found), "table": outputs.records(found.table)}
