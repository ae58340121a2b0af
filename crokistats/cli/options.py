"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated

import typer

_WHO = (
    "a level (novice, recreational, competitive, expert, champion), an open-20 rate (64%), a saved profile, "
    "a sheet or a match file"
)
GOAL = "twenty, takeout, hide or another tag; an expression such as 'takeout and not peel'; or points."

PositionText = Annotated[
    str,
    typer.Argument(
        metavar="[POSITION]",
        help="Such as 'opp 15 @ 2:00; me 10 @ 6:30', or a name from 'crokistats positions'.",
    ),
]
GoalText = Annotated[str | None, typer.Option("--goal", metavar="GOAL", help=GOAL)]
PlayerText = Annotated[
    str | None, typer.Option("--player", metavar="WHO", help=f"You: {_WHO}.  [default: competitive]")
]
PlayerTexts = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="WHO", help=f"{_WHO.capitalize()}. Repeat it to compare players."),
]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="Whose rows to take from the sheet.")]
Names = Annotated[
    list[str] | None,
    typer.Option("--name", metavar="NAME", help="Whose rows to take from the sheet. Repeat it to compare players."),
]
OpponentText = Annotated[str | None, typer.Option("--opponent", metavar="WHO", help=f"Your opponent: {_WHO}.")]
OpponentName = Annotated[
    str | None,
    typer.Option("--opponent-name", metavar="NAME", help="Whose rows to take from the opponent's sheet."),
]
Places = Annotated[
    list[str] | None,
    typer.Option(
        "--from",
        metavar="PLACE",
        help="A place: degrees right of the middle, or left, middle or right. Repeat it for more.",
    ),
]
RulesName = Annotated[str, typer.Option("--rules", metavar="NAME", help="tournament or classic.")]
Doubles = Annotated[bool, typer.Option("--doubles", help="Four play, so the next shooter sits at 9:00.")]
BoardFile = Annotated[
    str | None,
    typer.Option("--board", metavar="BOARD", help="tournament, slow or a saved board.  [default: tournament]"),
]
Seed = Annotated[
    int,
    typer.Option("--seed", metavar="N", min=0, max=2**64 - 1, help="The same seed gives the same numbers."),
]
Doubt = Annotated[
    bool, typer.Option("--doubt", help="Widen the intervals for doubt about the player, who must come from a sheet.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="FILE", help="A picture (.png, .svg, .pdf) or a table (.csv).", readable=False),
]
TableOut = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="A table (.csv).", readable=False)]
