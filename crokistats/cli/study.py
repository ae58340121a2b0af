"""crokistats study"""

import contextlib
import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crokistats.cli import options, outputs

if TYPE_CHECKING:
    from crokistats.studies.result import Study

_MOST_SHOWN = 36  # rates


def study(
    file: Annotated[Path, typer.Argument(metavar="STUDY.toml", help="What to work out.", readable=False)],
    out: Annotated[
        str, typer.Option("--out", metavar="FOLDER", help="For the results: new, empty, or this study's to resume.")
    ],
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="A Dask scheduler, as tcp://HOST:8786.  [default: this machine's threads]"
        ),
    ] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="NAME", help="tournament or classic, in place of the study's.")
    ] = None,
    board: Annotated[
        str | None, typer.Option(metavar="BOARD", help="tournament, slow or a saved board, in place of the study's.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=2**64 - 1, help="In place of the study's.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Work out a grid of positions, players, boards and goals, or many rounds, into Parquet files.

    Run it again to resume. A study is a TOML file such as:

    \b
      positions = ["open", "opp 15 @ 2:00"]
      players = ["novice", "64%", "me.json"]
      goals = ["twenty", "hide"]

    For rounds, give players and rounds = 1000 instead.
    """
    from crokistats.studies.study import study as run

    with _without_logs():
        done = run(file, out, scheduler=scheduler, board=board, rules=rules, seed=seed)
    is_small = done._rate_count <= _MOST_SHOWN
    data = {"rows": done.rows, "parts": done.parts, "reused": done.reused, "made_by": done.made_by}
    for note in done.notes:
        print(note, file=sys.stderr)
    lines = [*(_rate_lines(done) if is_small else []), str(done), f"Read it with pandas.read_parquet({out!r})."]
    outputs.report(
        as_json,
        data | {"rates": outputs.records(done.rates) if is_small else None},
        lines,
        done.folder if as_json else None,
    )


def _rate_lines(done: "Study") -> list[str]:
    from crokistats.analysis.objectives import as_goal
    from crokistats.analysis.statistics.intervals import estimate_in
    from crokistats.words.numbers import estimate_words
    from crokistats.words.shots import exact_words

    table, lines, last = done.rates, [], None
    for label, row in table.iterrows():
        estimate, on = estimate_in(table, label), f", on the board {row['board']}" * (table["board"].nunique() > 1)
        if "result" in row:
            heading = f"{row['first']} starts, and {row['hammer']} has the hammer{on}"
            line = f"{row['result']}: {estimate_words(estimate, of='rounds')}"
        else:
            heading, line = f"{row['position']}, for {row['player']}{on}", f"{row['goal']}: "
            if not estimate.n:
                line += "discs block every place"
            else:
                shot = exact_words(row["place"], row["aim"], row["speed"])
                found = row["goal"] == "points" or estimate.rate > 0
                line += estimate_words(estimate, as_goal(row["goal"])) + (f"; {shot}" if found else "; no shot found")
        lines += [heading] * (heading != last) + [f"  {line}"]
        last = heading
    return [*lines, ""]


@contextlib.contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each failure that the study then puts in one line."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
