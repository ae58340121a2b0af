"""crokistats report"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import crokistats as cs
from crokistats.cli import inputs, options, outputs
from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.records.names import PICK_ONE
from crokistats.storage import check_target
from crokistats.strategy.styles import STYLES

if TYPE_CHECKING:
    from crokistats.coaching.report import Report


def report(
    player: options.PlayerText = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Whose rows to take from the sheet, and the title.")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="A web page (.html) or a PDF (.pdf).", readable=False)
    ] = Path("report.html"),
    club: Annotated[
        bool, typer.Option("--club", help="An overview of the sheet's players, and beside it a report for each.")
    ] = False,
    opponent: options.OpponentText = None,
    opponent_name: options.OpponentName = None,
    positions: Annotated[
        list[str] | None,
        typer.Option("--position", metavar="POSITION", help="Your own position for a card. Repeat it for more."),
    ] = None,
    habit: Annotated[
        str, typer.Option("--habit", metavar="HABIT", help=f"How the player chooses shots: {', '.join(STYLES)}.")
    ] = "best",
    since: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An earlier profile, to show what changed.", readable=False)
    ] = None,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    rules: options.RulesName = "tournament",
    doubles: options.Doubles = False,
    board: options.BoardFile = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Write a coaching report: three things to do, each priced in points a game, with cards, maps and a sheet.

    Without --opponent, the gains are against a player who makes ten more open 20s in a hundred.
    """
    setting = inputs.read_setting(board, rules, doubles, seed)
    check_target(out, keep=[player, opponent, since, board])
    rival = None
    if opponent or opponent_name:
        who = inputs.read_who(opponent, opponent_name, "--opponent")
        rival = who.fit(setting["board"]) if who.has_records else who.player(setting["board"])
    terms: dict[str, Any] = {"opponent": rival, "positions": positions, "habit": habit, "paper": paper, **setting}
    if not club:
        try:
            written = cs.report(_pupil(player, name, setting["board"]), out, name, since=since, **terms)
        except InputError as error:
            raise InputError(str(error).replace(PICK_ONE, f"{PICK_ONE} For them all, add --club.")) from None
    elif player and inputs.is_sheet(player) and not (name or since):
        written = cs.club_report(player.strip(), out, **terms)
    else:
        raise InputError("--club needs a sheet as --player, and takes no --name or --since.")
    for note in written.notes:
        print(note, file=sys.stderr)
    outputs.report(as_json, {"actions": outputs.records(written.actions)}, _lines(written, setting["rules"]), out)


def _pupil(text: str | None, name: str | None, board: Board) -> Any:
    """A file stays a path, so that the report can say what is in it."""
    if text is None or not (inputs.is_sheet(text) or Path(text.strip()).is_file()):
        return inputs.read_who(text).player(board)
    return text.strip()


def _lines(written: "Report", rules: "cs.Rules") -> list[str]:
    from crokistats.analysis.statistics.intervals import Estimate
    from crokistats.coaching.sections.actions import COUNT
    from crokistats.words.numbers import price_words, unit_words

    table = written.actions
    rows: list[Any] = list((table.groupby("file").head(1) if "file" in table else table.head(COUNT)).itertuples())
    return [
        f"{f'{row.file}: ' if 'file' in table else ''}{row.action}: "
        f"{price_words(Estimate(row.gain, row.low, row.high, row.n), rules)} {unit_words(rules)}."
        for row in rows
    ]
